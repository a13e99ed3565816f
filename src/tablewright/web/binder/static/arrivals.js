// A card that has just been revealed is offered over the masthead, so that nothing on the page moves.

import { mark } from "/static/tabs.js";
import { announce } from "/static/tell.js";

const SHOWN_FOR = 20_000;
const given = () => [...document.querySelectorAll("#given > *")];
const idOf = (node) => node.dataset.key;

let known = given().map(idOf);
const unread = new Set();
let offered;

function offer(arrival) {
  offered?.remove();
  const copy = document.body.appendChild(arrival.cloneNode(true));
  offered = copy;
  // After the click has reached dialogs.js.
  copy.addEventListener("click", () => setTimeout(() => copy.remove()));
  setTimeout(() => copy.remove(), SHOWN_FOR);
  announce(copy.textContent);
}

document.addEventListener("updated", () => {
  const now = given();
  const ids = now.map(idOf);
  // The list is short and newest first, so an old card joins its end when another is taken back.
  const firstKnown = ids.findIndex((id) => known.includes(id));
  const arrived = firstKnown < 0 ? now : now.slice(0, firstKnown);
  known = ids;
  for (const node of arrived) unread.add(idOf(node));
  for (const id of unread) if (!ids.includes(id)) unread.delete(id);
  if (offered && !ids.includes(idOf(offered))) offered.remove();
  if (arrived.length) offer(arrived[0]);
  mark("binder", unread.size && "news");
});

document.addEventListener("drawn", ({ target }) => {
  if (!target.querySelector(".binder")) return;
  unread.clear();
  mark("binder", null);
});
