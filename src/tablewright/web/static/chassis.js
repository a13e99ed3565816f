// What the Chassis forms do by themselves: values on qualities, presets, and choices that exclude each other.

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
    if (target.matches(".quality input:not(:checked)")) target.closest(".quality").querySelector("select").value = "";
    // Unlike radio buttons, these can all be off.
    for (const other of target.closest("[data-one]")?.querySelectorAll("input") ?? []) {
      if (other !== target) Object.assign(other, other.type === "checkbox" ? { checked: false } : { value: "" });
    }
  },
  true,
);

// On a phone, one's own result and its options may be below the fold.
let rolledAfter = null;
const latest = () => document.querySelector("#latest .entry");
document.addEventListener("click", ({ target }) => {
  if (target.closest(".docked button")) rolledAfter = latest().id;
});
document.addEventListener("updated", () => {
  if (!rolledAfter || rolledAfter === latest().id) return;
  rolledAfter = null;
  for (const fold of document.querySelectorAll("#desk details[open]")) fold.open = false;
  latest().scrollIntoView({ block: "nearest" });
});
