// Sending forms in place, exactly once, and keeping their previews true.

import { isTouched, morph, parse, touch, untouch } from "./morph.js";
import { ask, unsent } from "./request.js";
import { announce, flash } from "./tell.js";

const DOUBLE_TAP = 350;
const FINGER = 24;
const fingers = matchMedia("(pointer: coarse)");
const RETRY_AFTER = [300, 1000, 2000];

// A request whose answer never came keeps its id, so that sending it again cannot act twice.
const unanswered = new WeakMap();
const previews = new WeakMap();
let lastSent = Number.NEGATIVE_INFINITY;
let lastClick = { at: 0, x: 0, y: 0 };

// crypto.randomUUID is missing over plain HTTP.
const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function bodyOf(form, extra = {}) {
  const data = new FormData(form);
  for (const [name, value] of Object.entries(extra)) data.append(name, value);
  return form.getAttribute("enctype") ? data : new URLSearchParams(data);
}

async function deliver(form, body, url) {
  // Only a command knows its request id when it comes again.
  for (const wait of url.includes("/do/") ? RETRY_AFTER : []) {
    try {
      return await ask(url, { body });
    } catch {
      await pause(wait);
    }
  }
  return ask(url, { body, slow: form.hasAttribute("data-slow") });
}

export async function send(form, extra, url = form.getAttribute("action") ?? location.href) {
  const repeats = form.hasAttribute("data-repeat");
  if (form.hasAttribute("aria-busy") && !repeats) return;
  if (!repeats) lastSent = performance.now();
  const body = bodyOf(form, extra);
  const content = `${url} ${new URLSearchParams(body)}`;
  const earlier = unanswered.get(form);
  const id = earlier?.content === content ? earlier.id : newId();
  unanswered.delete(form);
  body.set("_request", id);
  form.setAttribute("aria-busy", "true");
  const reply = await deliver(form, body, url).catch(() => null);
  // Back must not lead to a form that is done with.
  if (reply?.goTo) return location[form.hasAttribute("data-once") ? "replace" : "assign"](reply.goTo);
  form.removeAttribute("aria-busy");
  if (!reply || reply.status >= 500) unanswered.set(form, { content, id });
  if (reply?.status === 204) finish(form);
  else answer(form, reply ? reply.html : unsent());
}

function finish(form) {
  const done = form.getAttribute("data-done");
  if (done) {
    const note = Object.assign(document.createElement("p"), { className: "notice", textContent: done });
    answer(form, note.outerHTML);
    announce(done);
  } else {
    form.querySelector(".answer")?.replaceChildren();
    if (!form.closest("[data-live]")) form.closest("dialog")?.close();
  }
  HTMLFormElement.prototype.reset.call(form);
  untouch(form);
  document.dispatchEvent(new Event("sent"));
}

// A refusal or a keypad, in the form that it is about.
function answer(form, html) {
  const content = parse(html);
  if (!form.isConnected) {
    announce(content.textContent);
    return flash(content);
  }
  let box = form.querySelector(".answer");
  if (!box) {
    box = form.appendChild(parse('<div class="answer" data-keep data-added></div>').firstChild);
  }
  box.replaceChildren(content);
  box.querySelector("[data-face], [data-typed], .refusal button")?.focus({ preventScroll: true });
  box.scrollIntoView({ block: "nearest" });
}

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
  const launch = form.querySelector("[data-launch]");
  if (!launch) return;
  const turn = Symbol();
  previews.set(form, turn);
  const reply = await ask(launch.dataset.launch, { body: bodyOf(form) }).catch(() => null);
  if (!reply?.ok || previews.get(form) !== turn || !previewsItself(form)) return;
  // Questions that follow from the answers come back with the preview.
  const follows = parse(reply.html).querySelector("[data-follows]");
  if (follows) follow(form.querySelector("[data-follows]"), follows);
  morph(launch, follows ? follows.nextElementSibling.innerHTML : reply.html);
}

export function previewAgain() {
  for (const form of document.forms) if (previewsItself(form)) preview(form);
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
  clearTimeout(typing);
  typing = setTimeout(() => preview(target.form), target.matches("[type=radio], [type=checkbox]") ? 0 : 150);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-step]")) return;
  const input = target.parentNode.querySelector("input");
  input.value = Number(input.value) + Number(target.dataset.step);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (!target.hasAttribute("data-send")) return;
  event.preventDefault();
  const extra = submitter?.name ? { [submitter.name]: submitter.value } : {};
  send(target, extra, submitter?.getAttribute("formaction") ?? undefined);
});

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

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (event.repeat && !event.target.matches("textarea")) return event.preventDefault();
  // A form's first button may be Overrule, which Enter in a field must never press.
  const go =
    event.target.matches("input:not([data-typed])") && event.target.form?.querySelector("[data-launch]");
  if (go) {
    event.preventDefault();
    send(event.target.form, {});
  }
});

// The Back button can bring back a page that was left in the middle of sending.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});
