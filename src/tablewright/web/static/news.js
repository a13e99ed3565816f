// Drawing the reader's attention to what an update has brought.

import { announce, clearFlash, flash } from "./tell.js";

const live = document.getElementById("live");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const TUMBLE = [{ offset: 0, translate: "-1.2rem -0.4rem", rotate: "-200deg" }];
const TUMBLING = { duration: 450, easing: "ease-out" };
const NEWS = ".entry, .waiting";

export function tellingNews(update) {
  const before = new Set(Array.from(live.querySelectorAll(NEWS), (node) => node.id));
  const hadCharacter = !live.querySelector("#newcomer");
  update();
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
