// What the page says about requests that failed or are late. It has the top of the page, or of an open dialog.

const box = document.getElementById("notices");
const SHOWN_FOR = 8000;

// A modal dialog hides everything outside itself.
export function keepInFront() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  if (!dialog) {
    if (box !== document.body.firstChild) document.body.prepend(box);
  } else if (box.children.length && box.parentNode !== dialog) dialog.prepend(box);
}

function worded(kind, label) {
  const notice = document.getElementById(`notice-${kind}`).content.firstElementChild.cloneNode(true);
  notice.querySelector("b").textContent = label;
  return notice;
}

// `kind` names a template in parts/script.html. The notice stays until it is closed, or `fades`.
export function notify(kind, label, more = [], link = "") {
  const notice = worded(kind, label);
  if (link) notice.querySelector("a").href = link;
  else notice.querySelector("a").remove();
  notice.querySelector("p").append(...more);
  box.append(notice);
  keepInFront();
  return notice;
}

// A refusal that has no form to appear in.
export function complain(content) {
  const notices = [...content.children];
  for (const old of box.querySelectorAll("[data-complaint]")) old.remove();
  for (const notice of notices) notice.dataset.complaint = "";
  box.append(...notices);
  keepInFront();
  notices.forEach(fades);
}

export const fades = (notice) => setTimeout(() => notice.remove(), SHOWN_FOR);

// With no labels, the warning goes.
export function warn(labels, { cause = "", held = false } = {}) {
  const old = box.querySelector(".awaiting");
  if (!labels.length) return old?.remove();
  const notice = worded("awaiting", [...new Set(labels)].join(", "));
  notice.querySelector(".cause").textContent = cause;
  notice.querySelector(".held").hidden = !held;
  if (!old) box.prepend(notice);
  else if (!old.isEqualNode(notice)) old.replaceWith(notice);
  keepInFront();
}

export function clearGoodNews() {
  for (const notice of box.querySelectorAll(".made")) notice.remove();
}

box.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.parentNode.remove());
document.addEventListener("close", keepInFront, true);
keepInFront();
