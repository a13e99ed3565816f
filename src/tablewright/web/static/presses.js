// Presses that nobody meant: the second half of a double tap, and Enter in a field.

import { lastSent } from "./sending.js";

const DOUBLE_TAP = 350;
const FINGER = 24;
const fingers = matchMedia("(pointer: coarse)");

let lastClick = { at: 0, x: 0, y: 0 };

// The second half of a double tap is dropped wherever it lands: by then another button may be under it.
document.addEventListener(
  "click",
  (event) => {
    const click = { at: performance.now(), x: event.clientX, y: event.clientY };
    // Not every phone counts taps in `detail`.
    const near = Math.hypot(click.x - lastClick.x, click.y - lastClick.y) < FINGER;
    const again = event.detail === 1 && fingers.matches && near && click.at - lastClick.at < DOUBLE_TAP;
    if ((event.detail > 1 || again) && lastSent >= lastClick.at && event.target.closest("button, a")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastClick = click;
      for (const box of document.querySelectorAll(".tap .answer")) {
        if (!box.parentNode.contains(event.target)) box.replaceChildren();
      }
    }
  },
  true,
);

// Left to the browser, Enter presses a form's first button, which may roll, spend or overrule.
// It sends only a form that throws and spends nothing, by the one plain button that the form has.
document.addEventListener("keydown", (event) => {
  const { key, target, repeat, isComposing } = event;
  if (key !== "Enter" || isComposing) return;
  if (repeat && !target.matches("textarea")) return event.preventDefault();
  if (!target.matches("input:not([type=file])") || !target.form?.hasAttribute("data-send")) return;
  event.preventDefault();
  if (target.form.hasAttribute("data-by-button") || target.matches("[data-typed]")) return;
  const buttons = target.form.querySelectorAll("button:not([type=button], [name])");
  if (buttons.length === 1) buttons[0].click();
});
