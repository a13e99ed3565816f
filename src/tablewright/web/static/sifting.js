// Search boxes that narrow a dialog's list: the commands, and a long list in folds.

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const wordsIn = (box) => folded(box.value).split(/\s+/);
const holds = (text, words) => words.every((word) => folded(text).includes(word));

// Commands whose names match come before those whose descriptions do.
function rankCommands(box) {
  const words = wordsIn(box);
  const list = box.nextElementSibling;
  list.parentNode.querySelector("[data-look-up]").search = new URLSearchParams({ q: box.value });
  const rank = (button) => {
    const name = button.firstElementChild;
    if (name.querySelector("code").textContent === words.join("-")) return 0;
    if (!holds(name.textContent, words)) return 3;
    return folded(name.textContent).startsWith(words[0]) ? 1 : 2;
  };
  for (const button of list.children) button.hidden = !holds(button.textContent, words);
  list.append(
    ...[...list.children].sort((a, b) => rank(a) - rank(b) || (a.dataset.open < b.dataset.open ? -1 : 1)),
  );
}

// An item is found by its words or its key. Failing any, a fold is found by its heading.
export function sift(dialog) {
  const box = dialog.querySelector("[data-sift]");
  if (!box) return;
  const words = wordsIn(box);
  for (const fold of dialog.querySelectorAll("details")) {
    const items = [...fold.querySelectorAll("li")];
    const found = items.filter((item) => holds(`${item.dataset.key} ${item.textContent}`, words));
    fold.hidden = !found.length && !holds(fold.firstElementChild.textContent, words);
    for (const item of items) item.hidden = found.length > 0 && !found.includes(item);
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-filter]")) rankCommands(target);
  if (target.matches("[data-sift]")) {
    const dialog = target.closest("dialog");
    sift(dialog);
    for (const fold of dialog.querySelectorAll("details")) fold.open = target.value.trim() !== "";
  }
});
