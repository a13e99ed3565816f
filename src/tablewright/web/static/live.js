// Keeping the table's page level with the server. The socket says only "changed"; the page then refetches.

import { holdingStill } from "./anchor.js";
import { refreshDialogs } from "./dialogs.js";
import { previewAgain } from "./forms.js";
import { morph } from "./morph.js";
import { ask, newId } from "./request.js";
import { announce, clearFlash, flash } from "./tell.js";

const live = document.getElementById("live");
const offline = document.getElementById("offline");
const { root } = live.dataset;
const LONGEST_WAIT = 3000;

let socket;
// Ties refetches to this socket, so that the server can have them ready. It is no secret.
let name;
let timer;
let wait = 250;
let fetching = false;
let stale = false;

// One fetch at a time, so that an older answer never lands on a newer one.
async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  try {
    while (stale) {
      stale = false;
      const reply = await ask(`${root}/live?page=${name}`);
      if (reply.status === 403) return location.reload();
      if (!reply.ok) throw new Error("The table could not be read.");
      show(reply.html);
      await refreshDialogs();
    }
    if (socket?.readyState === WebSocket.OPEN) {
      offline.hidden = true;
      live.dataset.connected = "";
      wait = 250;
    }
  } catch {
    lose();
  } finally {
    fetching = false;
  }
}

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const TUMBLE = [{ offset: 0, translate: "-1.2rem -0.4rem", rotate: "-200deg" }];
const TUMBLING = { duration: 450, easing: "ease-out" };
const NEWS = ".entry, .waiting";

function show(html) {
  const before = new Set(Array.from(live.querySelectorAll(NEWS), (node) => node.id));
  const focused = live.contains(document.activeElement) && document.activeElement.closest("main > section");
  const hadCharacter = !live.querySelector("#newcomer");
  holdingStill(() => morph(live, html));
  if (focused && document.activeElement === document.body) focused.focus({ preventScroll: true });
  previewAgain();
  const news = [...live.querySelectorAll(NEWS)].filter((node) => !before.has(node.id));
  for (const node of news.slice(0, 4).reverse()) {
    announce((node.querySelector(".told, .question") ?? node).textContent);
    if (!calm.matches) for (const die of node.querySelectorAll(".die")) die.animate(TUMBLE, TUMBLING);
  }
  // What is docked is in sight wherever its card is.
  const unpinned = news.filter((node) => !node.querySelector(".docked"));
  // A line that comes with such a prompt would only cover it, to say the same.
  const newest = unpinned.find((node) => unpinned.length === news.length || !node.matches(".line"));
  // A player who has just lost their character is taken to the question of the next one.
  const bereft = hadCharacter && live.querySelector("#newcomer");
  if (bereft) scrollTo(0, 0);
  if (newest && !bereft && !inSight(newest)) flash(glimpse(newest));
  // Older news would pass for this result, or cover this prompt.
  else if (news.length) clearFlash();
  document.dispatchEvent(new Event("updated"));
}

function inSight(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  const seen = document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 50));
  return node.contains(seen) || seen?.closest("dialog");
}

function glimpse(node) {
  const copy = node.cloneNode(true);
  copy.removeAttribute("id");
  copy.classList.replace("entry", "glimpse");
  for (const part of copy.querySelectorAll(".offers, .go, .keypad, .reasons, input")) part.remove();
  return copy;
}

function hangUp() {
  clearTimeout(timer);
  delete live.dataset.connected;
  if (!socket) return;
  socket.onclose = null;
  socket.close();
  socket = null;
}

function connect() {
  hangUp();
  name = Math.random().toString(36).slice(2);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${root}/socket?page=${name}`);
  socket.onopen = refresh;
  socket.onmessage = refresh;
  socket.onclose = () => {
    lose();
    // A socket does not say why it was refused. A fetch does, and keeps the page true where sockets are blocked.
    refresh();
  };
}

function lose() {
  hangUp();
  offline.hidden = false;
  timer = setTimeout(connect, wait);
  wait = Math.min(wait * 1.5, LONGEST_WAIT);
}

document.addEventListener("sent", refresh);
// A phone that slept can hold a socket that looks open and is dead.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("offline", lose);
addEventListener("pageshow", (event) => event.persisted && connect());
connect();

// Nobody tapped for this, so it is tried again without a word whenever the page has caught up.
async function load(box, id) {
  const reply = await ask(box.dataset.load, { body: new URLSearchParams({ _request: id }) }).catch(
    () => null,
  );
  if (reply?.ok) box.innerHTML = reply.html;
  else document.addEventListener("updated", () => load(box, id), { once: true });
}

for (const box of live.querySelectorAll("[data-load]")) load(box, newId());
