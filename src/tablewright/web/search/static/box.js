// The table's search box. It narrows the commands here, and asks the server for everything else.

import { morph } from "/static/morph.js";
import { ask, unsent } from "/static/request.js";
import { folded, holds, wordsIn } from "/static/sifting.js";

const PAUSE = 120;
const DESCRIBED = 3;
// The search that was asked for last. Answers to any other are dropped.
let latest = null;

const boxOf = (element) => element.closest?.(".search-box");
const choicesIn = (box) => [...box.querySelectorAll(".choices > :is(a, button):not([hidden])")];

// Commands that the words name stand above what is found, and those that they only describe below it.
function rankCommands(box, words) {
  const [named, described] = box.querySelectorAll(".commands");
  const rank = (button) => {
    const name = button.firstElementChild;
    if (name.querySelector("code").textContent === words.join("-")) return 0;
    if (!holds(name.textContent, words)) return DESCRIBED;
    return folded(name.textContent).startsWith(words[0]) ? 1 : 2;
  };
  const buttons = [...named.children, ...described.children];
  buttons.sort((a, b) => rank(a) - rank(b) || (a.dataset.open < b.dataset.open ? -1 : 1));
  for (const button of buttons) {
    button.hidden = !holds(button.textContent, words);
    (rank(button) === DESCRIBED ? described : named).append(button);
  }
}

async function show(search, found, query) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  if (latest !== search || !found.isConnected) return;
  const address = `${found.dataset.from}?${new URLSearchParams(query)}`;
  const { html } = query.q ? await ask(address).catch(() => ({ html: unsent() })) : { html: "" };
  if (latest !== search) return;
  morph(found, html);
  if (found.querySelector("[data-unfinished]")) find(boxOf(found), query);
  else found.removeAttribute("aria-busy");
}

function find(box, more = {}) {
  const found = box.querySelector(".found");
  const query = { ...more, q: box.querySelector("input").value.trim() };
  found.setAttribute("aria-busy", "true");
  latest = {};
  latest.shown = show(latest, found, query);
  return latest.shown;
}

// What is on the screen may still be the answer to fewer letters.
async function chooseFirst(box) {
  const text = box.querySelector("input").value;
  if (!box.querySelector(".commands").querySelector("button:not([hidden])")) await latest?.shown;
  if (box.isConnected && box.querySelector("input").value === text) choicesIn(box)[0]?.click();
}

document.addEventListener("input", ({ target }) => {
  const box = boxOf(target);
  if (!box) return;
  rankCommands(box, wordsIn(target));
  find(box);
});

document.addEventListener("click", async ({ target }) => {
  const box = boxOf(target);
  const more = box && target.closest("[data-kind]");
  if (!more) return;
  const shown = more.parentNode.children.length;
  await find(box, { kind: more.dataset.kind });
  box.querySelector(`.found .choices > :nth-child(${shown})`)?.focus();
});

document.addEventListener("keydown", (event) => {
  const box = boxOf(event.target);
  if (!box || event.isComposing) return;
  const input = box.querySelector("input");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const choices = choicesIn(box);
    (choices[choices.indexOf(event.target) + step] ?? input).focus();
    event.preventDefault();
  } else if (event.key === "Enter" && event.target === input) {
    event.preventDefault();
    chooseFirst(box);
  } else if (/^(\S|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey) input.focus();
});

// The box waits behind a result, so that its reader can go back to the list, until they do something there.
document.addEventListener("submit", () => document.querySelector("dialog:has(.search-box)")?.close());
