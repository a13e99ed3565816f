// The binder's dialog: going from card to card in place, and Back.

import { sourceOf, turnDialog } from "/static/dialogs.js";
import { drafts } from "./drafts.js";
import { root } from "./filling.js";
import { reach, refreshList } from "./list.js";
import { move } from "./moving.js";

const IN_PLACE = new RegExp(`^${root}/binder(/card/|/new|/folder|$)`);
const current = () => document.querySelector("dialog[open]:has(> .binder)");
const panes = new WeakSet();
let wantedField;

// Each sight is an entry of the browser's history. `depth` counts those since the dialog was opened.
function record(source, replacing) {
  const { binder: here } = history.state ?? {};
  if (here?.source === source) return;
  const depth = (here?.depth ?? 0) + (replacing && here ? 0 : 1);
  history[replacing && here ? "replaceState" : "pushState"]({ binder: { source, depth } }, "");
}

export async function go(source, { replacing = false } = {}) {
  const dialog = current();
  if (dialog && (await turnDialog(dialog, source))) record(source, replacing);
}

addEventListener("popstate", () => {
  const source = history.state?.binder?.source;
  const dialog = current();
  if (!source) dialog?.close();
  else if (dialog && source !== sourceOf(dialog)) turnDialog(dialog, source);
});

function adopt(dialog) {
  dialog.dataset.adopted = "";
  // Another dialog, opened over the binder, has led to a card.
  for (const older of document.querySelectorAll("dialog[open]:has(> .binder)")) {
    if (older !== dialog) older.close();
  }
  record(sourceOf(dialog));
  dialog.addEventListener("close", () => {
    const depth = history.state?.binder?.depth;
    if (depth && !current()) history.go(-depth);
  });
  dialog.addEventListener("click", followInPlace);
}

function followInPlace(event) {
  const { target } = event;
  const unmade = target.closest("article .unresolved")?.dataset.target;
  const maker = [...event.currentTarget.querySelectorAll("[data-makes]")].find(
    ({ dataset }) => dataset.makes === unmade,
  );
  const opener = maker ?? target.closest("[data-open], a[data-card]:not(.previewed *)");
  let source = opener && (opener.dataset.open ?? `${root}/binder/card/${opener.dataset.card}`);
  if (!IN_PLACE.test(source) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  const folder = opener.closest(".scrolled")?.querySelector("[data-in-folder]");
  if (folder && !folder.reportValidity()) return;
  if (folder) source += `${source.includes("?") ? "&" : "?"}path=${encodeURIComponent(folder.value)}/`;
  opener.closest(".new-card")?.removeAttribute("open");
  wantedField = opener.dataset.field;
  go(source, { replacing: opener.matches(".versions *") });
}

async function arrive(pane) {
  panes.add(pane);
  const editor = pane.querySelector(".editor");
  if (editor) return (await import("./editor.js")).start(editor, wantedField, go);
  // Whoever goes down the list by keyboard stays in it.
  const list = pane.parentNode.querySelector(".card-list");
  const staying = list.contains(document.activeElement) && getComputedStyle(list).visibility === "visible";
  if (!(staying && document.activeElement.matches(".card-row")))
    pane.querySelector("[data-first-read]")?.focus();
}

// After the dialog has been opened or redrawn.
export function drawn(dialog) {
  const pane = dialog.querySelector(".card-pane");
  if (!pane || !dialog.open) return;
  if (!("adopted" in dialog.dataset)) adopt(dialog);
  if (!panes.has(pane)) {
    arrive(pane);
    reach(pane.dataset.folder);
  }
  refreshList(dialog);
  for (const notice of pane.querySelectorAll("[data-draft-of]")) {
    notice.hidden = !drafts().some(({ source }) => source === notice.dataset.draftOf);
  }
  pane.querySelector(".editor")?.dispatchEvent(new Event("redrawn"));
  const style = { dateStyle: "medium", timeStyle: "short" };
  for (const time of pane.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-moves]")) return;
  event.preventDefault();
  if (await move(form.action, new FormData(form))) go(`${root}/binder`, { replacing: true });
});

// What a card's links lead to depends on who is to read it.
document.addEventListener("change", ({ target: { form } }) => {
  if (!form?.matches(".revealing form")) return;
  turnDialog(form.closest("dialog"), `${form.action}?${new URLSearchParams(new FormData(form))}`);
});
