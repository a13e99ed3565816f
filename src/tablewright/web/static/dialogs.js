// Dialogs fetched on demand, and single keys for frequent actions.

import { morph, parse } from "./morph.js";
import { complain, keepInFront } from "./notices.js";
import { post, retry, unanswered } from "./outbox.js";
import { ask, keepAsking, unsent } from "./request.js";
import { sift } from "./sifting.js";
import { isAwaited } from "./sight.js";

const sources = new WeakMap();
const refetching = new WeakMap();
const turning = new WeakMap();
let opening = false;
// What is typed after the search key, while its box is still on the way. Null at any other time.
let typedAhead = null;
let heldKeys = [];
// By then the page has said that it is offline, and nobody expects the key to act.
const KEY_HELD_FOR = 10_000;

export const sourceOf = (dialog) => sources.get(dialog);

export async function openDialog(source, opener) {
  if (opening) return;
  opening = true;
  typedAhead = opener?.matches(".search") ? { text: "", entered: false } : null;
  const reply = await ask(source).catch(() => ({ html: unsent() }));
  const early = typedAhead;
  opening = false;
  typedAhead = null;
  if (!reply.ok) return complain(parse(reply.html));
  const first = showDialog(reply.html, source, opener);
  if (early?.text) {
    first.value = early.text;
    first.dispatchEvent(new Event("input", { bubbles: true }));
    if (early.entered) first.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  }
}

// Its dialog shows something that the request makes, such as an invitation.
function openByPost(opener) {
  const url = opener.dataset.open;
  if (unanswered().some((each) => each.url === url)) return retry();
  post({ url, entries: [], label: opener.ariaLabel ?? opener.textContent, opens: true }, { opener });
}

// Gives its first control.
export function showDialog(html, source, opener) {
  opener?.closest("[data-passing]")?.closest("dialog")?.close();
  const dialog = document.createElement("dialog");
  dialog.append(parse(html));
  dialog.setAttribute("aria-label", dialog.querySelector("h2").textContent);
  dialog.addEventListener("close", () => dialog.remove());
  sources.set(dialog, source);
  document.body.append(dialog);
  loadPicker();
  dialog.showModal();
  // A phone's keyboard would hide the dialog, unless typing is the first thing that it asks for.
  const first = dialog.querySelector("input:not([type=hidden], [hidden]), select, textarea, [data-go]");
  if (first?.offsetParent && !dialog.querySelector("[data-live]")) first.focus();
  keepInFront();
  tellDrawn(dialog);
  return first;
}

const tellDrawn = (dialog) => dialog.dispatchEvent(new Event("drawn", { bubbles: true }));

// Shows another address in an open dialog. False if it failed, or a later turn overtook it.
export async function turnDialog(dialog, source) {
  turning.set(dialog, source);
  const reply = await ask(source).catch(() => ({ html: unsent() }));
  if (turning.get(dialog) !== source || !dialog.open) return false;
  if (!reply.ok) {
    complain(parse(reply.html));
    return false;
  }
  sources.set(dialog, source);
  morph(dialog, reply.html);
  tellDrawn(dialog);
  return true;
}

function typeAhead(event) {
  if (event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter") typedAhead.entered = true;
  else if (event.key === "Backspace") typedAhead.text = typedAhead.text.slice(0, -1);
  else if (event.key.length === 1) typedAhead.text += event.key;
  else return;
  event.preventDefault();
}

export function loadPicker() {
  if (document.querySelector("roll-picker")) import("/static/lab/picker.js");
}

export function refreshDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]:has([data-live])")) refresh(dialog);
}

// One fetch at a time, so that an older answer never lands on a newer one.
async function refresh(dialog) {
  if (refetching.has(dialog)) return refetching.set(dialog, "again");
  refetching.set(dialog, "once");
  const source = sources.get(dialog);
  const reply = await keepAsking(source, {}, () => dialog.open);
  const turned = source !== sources.get(dialog);
  const again = turned || refetching.get(dialog) === "again";
  refetching.delete(dialog);
  if (!dialog.open) return;
  if (reply?.ok && !turned) morph(dialog, reply.html);
  sift(dialog);
  tellDrawn(dialog);
  if (again) refresh(dialog);
}

// The clipboard API is missing over plain HTTP.
function copy(button) {
  getSelection().selectAllChildren(button.closest(".invitation").querySelector(".link"));
  if (document.execCommand("copy")) button.textContent = button.dataset.copy;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-open][data-post]")) openByPost(button);
  else if (button?.matches("[data-open]")) openDialog(button.dataset.open, button);
  if (button?.matches("[data-copy]")) copy(button);
  if (button?.matches("[data-close]")) {
    const box = button.closest("dialog, section");
    if (box.close) box.close();
    else box.hidden = true;
  }
});

document.addEventListener("keydown", (event) => {
  if (typedAhead) return typeAhead(event);
  const dialog = document.querySelector("dialog[open]");
  const typing = event.target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
  if (dialog || opening || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  heldKeys.push(event);
  pressHeldKeys();
});

// In order, and each only once the form that the key before it turned to has been drawn.
function pressHeldKeys() {
  heldKeys = heldKeys.filter(({ timeStamp }) => performance.now() - timeStamp < KEY_HELD_FOR);
  while (heldKeys.length && (opening || !isAwaited())) {
    const event = heldKeys.shift();
    if (typedAhead) typeAhead(event);
    else if (!opening && !document.querySelector("dialog[open]")) press(event);
  }
}

document.addEventListener("updated", pressHeldKeys);

function press(event) {
  const selector = `[data-hotkey="${CSS.escape(event.key.toLowerCase())}"]`;
  const shown = (box) => [...(box?.querySelectorAll(selector) ?? [])].find((each) => each.offsetParent);
  const button = shown(event.target.form) ?? shown(document);
  if (button) {
    event.preventDefault();
    button.click();
  }
}
