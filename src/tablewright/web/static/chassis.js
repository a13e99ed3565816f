// What the Chassis forms do by themselves: values on qualities, presets, and choices that exclude each other.

import { morph } from "./morph.js";
import { ask, keepAsking, unsent } from "./request.js";

const changed = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-nudge]")) {
    const values = target.parentNode.querySelector("select");
    const next = values.options[values.selectedIndex + Number(target.dataset.nudge)];
    if (next) next.selected = true;
    changed(values);
  }
  const preset = target.closest("[data-set]");
  for (const [name, value] of Object.entries(JSON.parse(preset?.dataset.set ?? "{}"))) {
    preset.form.elements[name].value = value;
    changed(preset.form.elements[name]);
  }
});

// Before the form is read for its odds.
document.addEventListener(
  "input",
  ({ target }) => {
    // A value left on a quality that is no longer ticked would still be sent.
    if (target.matches(".quality input:not(:checked)"))
      target.closest(".quality").querySelector("select").value = "";
    // Unlike radio buttons, these can all be off.
    for (const other of target.closest("[data-one]")?.querySelectorAll("input") ?? []) {
      if (other !== target)
        Object.assign(other, other.type === "checkbox" ? { checked: false } : { value: "" });
    }
  },
  true,
);

const fillings = new WeakMap();

async function fill(fold) {
  const turn = Symbol();
  fillings.set(fold, turn);
  const wanted = () => fold.isConnected && fold.open && fillings.get(fold) === turn;
  const box = fold.lastElementChild;
  let reply = await ask(fold.dataset.fetch).catch(() => null);
  if (!reply && !box.children.length) morph(box, unsent());
  reply ??= await keepAsking(fold.dataset.fetch, {}, wanted);
  if (reply && wanted() && (reply.ok || !box.children.length)) morph(box, reply.html);
}

const fillOpenFolds = () => document.querySelectorAll("[data-fetch][open]").forEach(fill);
document.addEventListener("toggle", ({ target }) => target.dataset.fetch && fillOpenFolds(), true);
document.addEventListener("updated", fillOpenFolds);

// A roll's result needs the room that the fold took.
document.addEventListener("rolled", () => {
  for (const fold of document.querySelectorAll(".as-player #desk details[open]")) fold.open = false;
});
