// Offers the titles of cards while a link is being typed.

import { ask } from "/static/request.js";
import { root } from "./filling.js";
import { replace } from "./marking.js";

const OPEN_LINK = /(?<!!)\[\[([^[\]|#\n]*)$/;
const LONGEST = 200;

export function completeLinks(box, list) {
  const typed = () =>
    box.value.slice(Math.max(0, box.selectionEnd - LONGEST), box.selectionEnd).match(OPEN_LINK)?.[1];
  const picked = () => list.querySelector("[aria-selected=true]");

  function pick(option) {
    for (const each of list.children) each.setAttribute("aria-selected", each === option);
    list.hidden = !option;
    if (option) box.setAttribute("aria-activedescendant", option.id);
    else box.removeAttribute("aria-activedescendant");
  }

  function take(option) {
    const [end, begun] = [box.selectionEnd, typed()];
    if (begun === undefined) return pick(null);
    const closed = box.value.startsWith("]]", end);
    replace(box, end - begun.length, end + 2 * closed, `${option.textContent}]]`);
  }

  box.addEventListener("input", async () => {
    const q = typed();
    if (q === undefined) return pick(null);
    const reply = await ask(`${root}/binder/titles?${new URLSearchParams({ q })}`).catch(() => null);
    if (typed() !== q || document.activeElement !== box) return;
    const options = (reply?.ok ? JSON.parse(reply.html) : []).map((title, n) => {
      const option = Object.assign(document.createElement("div"), { id: `title-${n}`, textContent: title });
      option.setAttribute("role", "option");
      return option;
    });
    list.replaceChildren(...options);
    pick(options[0]);
  });

  box.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing || event.ctrlKey || event.metaKey) return;
    if (typed() === undefined) return pick(null);
    if (event.key === "ArrowDown") pick(picked().nextSibling ?? list.firstChild);
    else if (event.key === "ArrowUp") pick(picked().previousSibling ?? list.lastChild);
    else if (["Enter", "Tab"].includes(event.key)) take(picked());
    else if (event.key === "Escape") pick(null);
    else return;
    event.preventDefault();
  });

  box.addEventListener("blur", () => pick(null));
  // The text keeps the focus, and a phone its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target !== list && take(target));
}
