// Nobody can scroll a television. The type of each [data-fit] box shrinks until its one child fits, down to
// the box's --least. What is still too long is then set in pages, which turn by themselves.

// It keeps the page as the server drew it, so it must have read that before anything here is sized.
import "../live.js";

const live = document.getElementById("live");
const STEPS = 5;
// Reading aloud, with a pause at each turn.
const MS_A_LETTER = 70;
const PAUSE = 3000;

// For each box that has pages: its text, how many there are, which one is showing, and its timer.
const books = new Map();

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

function shrink(box) {
  const fitsAt = (scale) => {
    box.style.setProperty("--fit", scale);
    return !overflows(box);
  };
  if (fitsAt(1)) return true;
  // The style sheet may have something to leave out.
  box.dataset.tight = "";
  if (fitsAt(1)) return true;
  let [fits, tooLarge] = [Number(getComputedStyle(box).getPropertyValue("--least")), 1];
  if (!fitsAt(fits)) return false;
  for (let step = 0; step < STEPS; step++) {
    const scale = (fits + tooLarge) / 2;
    if (fitsAt(scale)) fits = scale;
    else tooLarge = scale;
  }
  return fitsAt(fits);
}

function show(box, { at, pages }) {
  box.style.setProperty("--page", at);
  box.dataset.page = `${at + 1} / ${pages}`;
}

function setInPages(box) {
  box.style.height = `${box.getBoundingClientRect().height}px`;
  box.dataset.page = "";
  const { scrollWidth, clientWidth, textContent: text } = box.firstElementChild;
  const pages = Math.max(1, Math.round(scrollWidth / clientWidth));
  let book = books.get(box);
  // Somebody's roll must not send the narration back to its start.
  if (book?.text !== text || book.pages !== pages) {
    clearInterval(book?.timer);
    book = { text, pages, at: 0 };
    const turn = () => {
      book.at = (book.at + 1) % pages;
      show(box, book);
      updates.takeRecords();
    };
    book.timer = setInterval(turn, PAUSE + (MS_A_LETTER * text.replace(/\s+/g, " ").length) / pages);
    books.set(box, book);
  }
  show(box, book);
}

function fit() {
  const boxes = [...live.querySelectorAll("[data-fit]")];
  for (const box of boxes) {
    box.removeAttribute("style");
    delete box.dataset.page;
    delete box.dataset.tight;
  }
  // The last take whatever room the others leave.
  const rank = (box) => Number(getComputedStyle(box).getPropertyValue("--turn"));
  for (const box of boxes.sort((one, other) => rank(one) - rank(other))) {
    if (!shrink(box)) setInPages(box);
  }
  for (const [box, { timer }] of books) {
    if (box.isConnected && box.dataset.page) continue;
    clearInterval(timer);
    books.delete(box);
  }
  updates.takeRecords();
}

// An update strips the sizes, since the server knows nothing of them. This puts them back before the next paint.
const updates = new MutationObserver(fit);
updates.observe(live, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "style"],
});
addEventListener("resize", fit);
fit();
