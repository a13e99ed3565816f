// Real dice: faces are gathered until the keypad has all that it asked for, then sent with its form.

import { send } from "./sending.js";

const tapped = new WeakMap();
// A D100 is two dice, tapped in either order. This holds the first.
const halves = new WeakMap();
const carriedBy = (keypad) => JSON.parse(keypad.dataset.carried);

function show(keypad, faces, half = null) {
  tapped.set(keypad, faces);
  halves.set(keypad, half);
  const begun = half ? [`${half.tens ?? "…"}${half.units ?? "…"}`] : [];
  keypad.querySelector("output").textContent = [...faces, ...begun].join(" · ");
  for (const key of keypad.querySelectorAll("[data-tens], [data-units]")) {
    const held = half && key.dataset.tens === half.tens && key.dataset.units === half.units;
    key.ariaPressed = held ? "true" : null;
  }
}

function finish(keypad, args, dice = "real") {
  show(keypad, []);
  send(keypad.closest("form"), keypad, {
    _dice: dice,
    _with: JSON.stringify({ ...carriedBy(keypad), ...args }),
  });
}

function add(keypad, face) {
  const field = keypad.dataset.keypad;
  const faces = [...(tapped.get(keypad) ?? []), face];
  if (faces.length < Number(keypad.dataset.count)) show(keypad, faces);
  else finish(keypad, { [field]: [...(carriedBy(keypad)[field] ?? []), ...faces] });
}

function addHalf(keypad, digit) {
  const { tens, units } = { ...halves.get(keypad), ...digit };
  if (tens && units) add(keypad, String(Number(tens + units) || 100));
  else show(keypad, tapped.get(keypad) ?? [], { tens, units });
}

function enter(keypad, input) {
  const { value } = input;
  if (!value) return input.focus();
  input.value = "";
  if (input.dataset.typed === "total") finish(keypad, { total: value });
  else add(keypad, value);
}

// An open keypad outlasts a redrawn form. If the roll has become another, faces given for the old one are void.
function follow({ target, oldValue }) {
  const keypad = target.closest("form")?.querySelector(".answer > [data-keypad]");
  const purpose = target.dataset.throw;
  if (!keypad || !purpose || purpose === oldValue) return;
  const { faces, kept } = carriedBy(keypad);
  if (faces || kept) keypad.remove();
  else keypad.querySelector(".purpose")?.replaceChildren(purpose);
}

new MutationObserver((changes) => changes.forEach(follow)).observe(document, {
  subtree: true,
  attributeFilter: ["data-throw"],
  attributeOldValue: true,
});

document.addEventListener("click", ({ target }) => {
  const keypad = target.closest("[data-keypad]");
  if (!keypad) return;
  if (target.matches("[data-face]")) add(keypad, target.dataset.face);
  if (target.matches("[data-tens], [data-units]")) addHalf(keypad, target.dataset);
  if (target.matches("[data-enter]")) enter(keypad, target.previousElementSibling);
  if (target.matches("[data-clear]")) show(keypad, []);
  if (target.matches("[data-virtual]")) finish(keypad, {}, "virtual");
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-typed]")) {
    event.preventDefault();
    enter(event.target.closest("[data-keypad]"), event.target);
  }
});
