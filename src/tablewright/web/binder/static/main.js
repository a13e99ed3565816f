// The binder's part of the table's page. Its dialog's script is fetched when that is first opened.

import "./arrivals.js";
import { openDialog } from "/static/dialogs.js";
import { fill, root } from "./filling.js";

function filterAtHand() {
  const typed = document.querySelector("[data-at-hand]")?.value.trim();
  const found = document.querySelector("#at-hand .found");
  if (found) fill(found, typed && `${root}/binder/at-hand?${new URLSearchParams({ q: typed })}`);
}

document.addEventListener("input", ({ target }) => target.matches("[data-at-hand]") && filterAtHand());
document.addEventListener("updated", filterAtHand);

// A link in a card's text. With a key held down, the browser opens its address in another tab.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-card]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!link.closest(".previewed, .as-read")) openDialog(`${root}/binder/card/${link.dataset.card}`, link);
});

document.addEventListener("drawn", async ({ target: dialog }) => {
  if (dialog.querySelector(".binder, .revealing")) (await import("./binder.js")).drawn(dialog);
  if (dialog.querySelector("notes-upload")) import("/static/adventures/adding.js");
});

// Notes that are dropped anywhere go into the binder. Pictures by themselves are left to pictures.js.
document.addEventListener(
  "drop",
  async (event) => {
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
    const isNotes = (entry) => entry?.isDirectory || /\.(md|markdown|csv|tsv|zip)$/i.test(entry?.name);
    if (!entries.some(isNotes) || document.querySelector("dialog[open] notes-upload")) return;
    event.preventDefault();
    event.stopPropagation();
    (await import("/static/adventures/adding.js")).addDropped(`${root}/adventure`, entries);
  },
  true,
);

// The binder was open before a reload, or Forward leads to it again.
function reopen() {
  const source = history.state?.binder?.source;
  if (source && !document.querySelector("dialog[open] .binder")) openDialog(source);
}

addEventListener("popstate", reopen);

// A link to a place at the table, such as a card or what a search found.
const address = new URL(location);
const place = address.searchParams.get("open");
if (/^\w[\w/-]*(\?|$)/.test(place ?? "")) {
  address.searchParams.delete("open");
  history.replaceState(history.state, "", address);
  openDialog(`${root}/${place}`);
} else reopen();
