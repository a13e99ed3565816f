// Somebody coming or going changes no page, so a dialog that shows who is connected asks for itself.

import { refreshDialogs } from "./dialogs.js";

const EVERY = 2000;

async function look() {
  if (!document.hidden && document.querySelector("dialog[open] [data-presence]")) {
    // The page already says when the table is not answering.
    await refreshDialogs().catch(() => {});
  }
  setTimeout(look, EVERY);
}

look();
