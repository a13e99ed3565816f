// What has been typed and not saved, kept in the browser for each seat.
//
// A draft is { key, source, fields, at }, where `source` is its editor's address. Each open editor has a key of
// its own, so two tabs on one card never write over each other.

import { root } from "./filling.js";

const PREFIX = `tablewright-draft ${root} `;
// Those that the browser's storage would not take. They last as long as the page.
const unstored = new Map();

function stored() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage.getItem(key)));
  } catch {
    return [];
  }
}

// Oldest first.
export const drafts = () => [...stored(), ...unstored.values()].sort((a, b) => a.at - b.at);

// False if it would not outlast the page.
export function keep(draft) {
  const dated = { ...draft, at: Date.now() };
  try {
    localStorage.setItem(PREFIX + draft.key, JSON.stringify(dated));
    unstored.delete(draft.key);
    return true;
  } catch {
    unstored.set(draft.key, dated);
    return false;
  }
}

export function forget(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {}
}

addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
