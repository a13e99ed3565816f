// Search boxes that narrow a dialog's long list, which is in folds.

export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
export const wordsIn = (box) => folded(box.value).split(/\s+/);
export const holds = (text, words) => words.every((word) => folded(text).includes(word));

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
  if (target.matches("[data-sift]")) {
    const dialog = target.closest("dialog");
    sift(dialog);
    for (const fold of dialog.querySelectorAll("details")) fold.open = target.value.trim() !== "";
  }
});
