// Rows that are pasted into a card's editor become a random table. The browser's Undo gives them back.

import { root } from "/static/binder/filling.js";
import { replace } from "/static/binder/marking.js";
import { parse } from "/static/morph.js";
import { ask } from "/static/request.js";

export function readPastedRows(editor) {
  const box = editor.text;
  // A phone's keyboard pastes without a paste event.
  box.addEventListener("beforeinput", async ({ data }) => {
    if (!/\S\s*[\r\n]\s*\S/.test(data ?? "")) return;
    const before = box.value.slice(0, box.selectionStart);
    const after = box.value.slice(box.selectionEnd);
    const pasted = data.replace(/\r\n?/g, "\n");
    const body = new URLSearchParams({ before, pasted, after });
    const reply = await ask(`${root}/random-tables/read`, { body }).catch(() => null);
    // Whatever has been typed since must not be overwritten.
    if (!reply || box.value !== before + pasted + after) return;
    if (!reply.ok) return editor.show(parse(reply.html));
    const text = JSON.parse(reply.html);
    if (text === null) return;
    replace(box, 0, box.value.length, text);
    editor.say("tabled");
  });
}
