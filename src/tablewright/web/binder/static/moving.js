// Moving a card or a folder, which can also be dragged onto a folder or onto the list's heading.

import { refreshDialogs } from "/static/dialogs.js";
import { parse } from "/static/morph.js";
import { complain } from "/static/notices.js";
import { ask, unsent } from "/static/request.js";
import { root } from "./filling.js";
import { reach } from "./list.js";

// False if nothing was moved, which the reader has then been told.
export async function move(url, fields) {
  const body = new URLSearchParams(fields);
  const reply = await ask(url, { body, slow: true }).catch(() => ({ html: unsent() }));
  if (!reply.ok) {
    complain(parse(reply.html));
    return false;
  }
  reach(body.get("to"));
  refreshDialogs();
  return true;
}

let dragged;

// The row that stands for the folder under the pointer, unless that is the dragged folder or inside it.
function landing({ target }) {
  if (!dragged || !target.closest?.(".listed :is([data-top], [data-key=own])")) return null;
  const row = target.closest(".folder")?.firstElementChild ?? document.querySelector(".listed [data-top]");
  return dragged.parentNode.contains(row) ? null : row;
}

function light(row) {
  for (const lit of document.querySelectorAll(".landing")) lit.classList.remove("landing");
  row?.classList.add("landing");
}

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  dragged = target.closest?.(".listed [draggable]");
  // Firefox drags nothing that has no data.
  if (dragged) dataTransfer.setData("application/x-tablewright", "card");
});

document.addEventListener("dragover", (event) => {
  const row = landing(event);
  light(row);
  if (row) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  const row = landing(event);
  if (!row) return;
  event.preventDefault();
  const to = row.dataset.folder ?? "";
  const { folder: path, open } = dragged.dataset;
  if (path)
    move(`${root}/binder/folder`, { path, to: [to, path.split("/").at(-1)].filter(Boolean).join("/") });
  else move(`${open}/move`, { to });
});

document.addEventListener("dragend", () => {
  dragged = null;
  light(null);
});
