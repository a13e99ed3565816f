// The GM's dialogs of seats, and the reminder of those to give back.

import { refreshDialogs } from "./dialogs.js";

const EVERY = 2000;

// Somebody coming or going changes no page, so a dialog that shows who is connected asks for itself.
setInterval(() => {
  if (!document.hidden && document.querySelector("dialog[open] [data-presence]")) refreshDialogs();
}, EVERY);

// A player who is away must not cost the GM the top of the page all evening.
const key = `reseat ${location.pathname}`;
const awaited = () => document.getElementById("reseat")?.dataset.seats.split(" ") ?? [];
let putOff = [];

function remind() {
  // A seat that was given back, and is lost again, is news.
  putOff = putOff.filter((seat) => awaited().includes(seat));
  const later = awaited().every((seat) => putOff.includes(seat));
  document.documentElement.classList.toggle("reseating-later", later);
}

// Where storage is blocked, the reminder only comes back sooner.
try {
  putOff = JSON.parse(sessionStorage.getItem(key)) ?? [];
} catch {}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#reseat [data-later]")) return;
  putOff = awaited();
  remind();
  try {
    sessionStorage.setItem(key, JSON.stringify(putOff));
  } catch {}
});
document.addEventListener("updated", remind);
remind();
