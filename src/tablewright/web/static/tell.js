// Telling a screen reader what has happened.

const announcer = document.getElementById("announcer");
const SHOWN_FOR = 5000;

export function announce(text) {
  // A modal dialog silences everything outside itself.
  const dialogs = document.querySelectorAll("dialog[open]");
  const home = dialogs[dialogs.length - 1] ?? document.body;
  if (announcer.parentNode !== home) home.append(announcer);
  const line = Object.assign(document.createElement("p"), { textContent: text });
  setTimeout(() => announcer.append(line), 50);
  setTimeout(() => line.remove(), SHOWN_FOR);
}
