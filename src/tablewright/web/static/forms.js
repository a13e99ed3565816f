// What a form does while it is filled in: its steppers, its questions that follow, and its preview.

import { isTouched, morph, parse, touch } from "./morph.js";
import { keepAsking } from "./request.js";

const previews = new WeakMap();

// An untouched form on the page itself is redrawn with the page.
const previewsItself = (form) => isTouched(form) || form.closest("dialog");

// A pick that is no longer on offer gives way to the one that the odds were drawn for.
function follow(box, model) {
  const asked = new Set(box.children);
  morph(box, model.innerHTML);
  // Below a long list, a new question would be answered by its default unseen.
  if (box.closest("dialog"))
    [...box.children].find((each) => !asked.has(each))?.scrollIntoView({ block: "nearest" });
  for (const { name, value } of model.querySelectorAll("[type=radio][checked]")) {
    const group = [...box.querySelectorAll("[type=radio]")].filter((radio) => radio.name === name);
    if (!group.some((radio) => radio.checked)) group.find((radio) => radio.value === value).checked = true;
  }
}

async function preview(form) {
  const footer = form.querySelector("[data-footer]");
  if (!footer) return;
  const turn = Symbol();
  previews.set(form, turn);
  const wanted = () => form.isConnected && previews.get(form) === turn && previewsItself(form);
  const body = new URLSearchParams(new FormData(form));
  const reply = await keepAsking(footer.dataset.footer, { body }, wanted);
  if (!reply?.ok) return;
  // Questions that follow from the answers come back with the preview.
  const follows = parse(reply.html).querySelector("[data-follows]");
  if (follows) follow(form.querySelector("[data-follows]"), follows);
  morph(footer, follows ? follows.nextElementSibling.innerHTML : reply.html);
}

export function previewAgain() {
  for (const form of document.forms)
    if (previewsItself(form) && !form.closest("[data-unseen]")) preview(form);
}

let typing;
document.addEventListener("input", ({ target }) => {
  if (!target.form || !target.name) return;
  touch(target);
  // Chips and a box for something else: only one of them holds the answer.
  for (const other of target.closest("[data-either]")?.querySelectorAll("input") ?? []) {
    if (other !== target) Object.assign(other, other.type === "radio" ? { checked: false } : { value: "" });
  }
  target.form.querySelector(".answer")?.replaceChildren();
  // The refusal was of what it held before, and Enter may come sooner than the next preview.
  if (!target.matches("[type=radio], [type=checkbox]"))
    target.form.querySelector("[data-go]")?.removeAttribute("disabled");
  clearTimeout(typing);
  typing = setTimeout(() => preview(target.form), target.matches("[type=radio], [type=checkbox]") ? 0 : 150);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-step]")) return;
  const input = target.parentNode.querySelector("input");
  input.value = Number(input.value) + Number(target.dataset.step);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
