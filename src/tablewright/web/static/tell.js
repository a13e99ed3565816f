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

export function flash(node) {
  toast.replaceChildren(node);
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(clearFlash, SHOWN_FOR);
}

export function clearFlash() {
  toast.hidden = true;
  toast.replaceChildren();
}
