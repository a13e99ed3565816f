// The binder's list: its filter, its folders, and the drafts that this browser holds.

import { drafts } from "./drafts.js";
import { fill, root } from "./filling.js";

// Whether each folder that the reader has turned to is open.
const folders = new Map();
const more = [];

// Opens a folder, and those that it is in.
export function reach(folder) {
  const names = folder ? folder.toLowerCase().split("/") : [];
  for (let depth = names.length; depth; depth--) folders.set(names.slice(0, depth).join("/"), true);
}

// The draft that is being written is not listed, so that the list holds still.
function listDrafts(box, editor) {
  const newest = new Map(drafts().map((draft) => [draft.source, draft]));
  newest.delete(editor?.dataset.source);
  const rows = Array.from(newest.values(), ({ source, fields }) => {
    const row = box.querySelector("template").content.firstElementChild.cloneNode(true);
    row.firstElementChild.dataset.open = source;
    if (fields.title) row.querySelector("span").textContent = fields.title;
    return row;
  });
  const list = box.querySelector("ul");
  if (list.innerHTML !== rows.map((row) => row.outerHTML).join("")) list.replaceChildren(...rows);
  box.hidden = !rows.length;
}

export async function refreshList(dialog) {
  listDrafts(dialog.querySelector(".drafts"), dialog.querySelector(".editor"));
  const query = new URLSearchParams([
    ...Array.from(dialog.querySelectorAll(".filters > *"), ({ name, value }) => [name, value]),
    ...Array.from(folders, ([path, open]) => [open ? "opened" : "shut", path]),
    ...more.map((part) => ["more", part]),
  ]);
  const listed = dialog.querySelector(".listed");
  await fill(listed, `${root}/binder/list?${query}`);
  const { card } = dialog.querySelector(".card-pane").dataset;
  listed.querySelector(`[data-open="${root}/binder/card/${card}"]`)?.setAttribute("aria-current", "true");
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".binder .filters > *")) refreshList(target.closest("dialog"));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".listed :is([data-folder], [data-more])");
  if (!button) return;
  if (button.dataset.more) more.push(button.dataset.more);
  else folders.set(button.dataset.folder.toLowerCase(), button.getAttribute("aria-expanded") !== "true");
  refreshList(button.closest("dialog"));
});

// Up and Down walk the list, and Enter in the filter opens the first card that it found.
document.addEventListener("keydown", (event) => {
  const list = event.target.closest(".card-list");
  if (!list || !event.target.matches("[name=q], .scrolled .card-row")) return;
  const stops = [...list.querySelectorAll("[name=q], .scrolled .card-row")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target.value)
    list.querySelector("[data-key=found] button")?.click();
  else return;
  event.preventDefault();
});
