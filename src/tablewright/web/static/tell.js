// Telling the reader something that is not in front of them: aloud, and in a passing note.

const announcer = document.getElementById("announcer");
const toast = document.getElementById("toast");
const SHOWN_FOR = 5000;
let timer;

export function announce(text) {
  // A modal dialog silences everything outside itself.
  const dialogs = document.querySelectorAll("dialog[open]");
  const home = dialogs[dialogs.length - 1] ?? document.body;
  if (announcer.parentNode !== home) home.append(announcer);
  const line = Object.assign(document.createElement("p"), { textContent: text });
  setTimeout(() => announcer.append(line), 50);
  setTimeout(() => line.remove(), SHOWN_FOR);
}

// A question that waits for the reader matters more than news, so the toast goes below it.
function clearOfQuestions() {
  if (toast.hidden) return;
  toast.style.translate = "";
  const { top, left, right, height } = toast.getBoundingClientRect();
  let at = top;
  for (const question of document.querySelectorAll("#now .waiting")) {
    const box = question.getBoundingClientRect();
    const covered = box.bottom > at && box.top < at + height && box.right > left && box.left < right;
    if (covered && box.bottom < innerHeight / 2) at = box.bottom + 6;
  }
  toast.style.translate = `0 ${at - top}px`;
}

addEventListener("scroll", clearOfQuestions);

export function flash(node) {
  toast.replaceChildren(node);
  toast.hidden = false;
  clearOfQuestions();
  clearTimeout(timer);
  timer = setTimeout(clearFlash, SHOWN_FOR);
}

export function clearFlash() {
  toast.hidden = true;
  toast.replaceChildren();
}
