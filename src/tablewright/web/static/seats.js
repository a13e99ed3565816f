// Somebody coming or going changes no page, so a dialog that shows who is connected asks for itself.

import { refreshDialogs } from "./dialogs.js";

const EVERY = 2000;

setInterval(() => {
  if (!document.hidden && document.querySelector("dialog[open] [data-presence]")) refreshDialogs();
}, EVERY);
