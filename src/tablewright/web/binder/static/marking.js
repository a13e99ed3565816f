// The editor's small buttons, which write a card's marks for those who would rather not.

import { choose, picturesIn, upload } from "/static/pictures/upload.js";

// execCommand keeps the browser's own Undo working, which setRangeText does not.
export function replace(box, start, end, text) {
  box.focus();
  box.setSelectionRange(start, end);
  if (document.activeElement === box && document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function wrap(box, before, after) {
  const { selectionStart: start, selectionEnd: end, value } = box;
  replace(box, start, end, before + value.slice(start, end) + after);
  box.setSelectionRange(start + before.length, end + before.length);
}

export const startOfLine = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;
const endOfLine = (text, at) => `${text}\n`.indexOf("\n", at);

// The chosen lines become a callout. With nothing chosen, an empty one follows the caret's paragraph.
function callout(box, kind) {
  const { selectionStart, selectionEnd, value } = box;
  const chosen = value.slice(selectionStart, selectionEnd).trimEnd();
  const end = chosen ? endOfLine(value, selectionStart + chosen.length) : endOfParagraph(value, selectionEnd);
  const start = chosen ? startOfLine(value, selectionStart) : end;
  const quoted = `> [!${kind}]\n${value.slice(start, end).replace(/^/gm, "> ")}`;
  // Without blank lines around it, Markdown would join its neighbours to it.
  const before = start ? "\n\n".slice(value.slice(0, start).match(/\n{0,2}$/)[0].length) : "";
  const after = /^(\n\n|\n?$)/.test(value.slice(end)) ? "" : "\n";
  replace(box, start, end, before + quoted + after);
  box.setSelectionRange(box.selectionEnd - after.length, box.selectionEnd - after.length);
}

function endOfParagraph(text, at) {
  return startOfLine(text, at) === endOfLine(text, at) ? at : at + text.slice(at).search(/\n\n|\n?$/);
}

// Some words inside one line are hidden where they stand.
function secret(box) {
  const { selectionStart: start, selectionEnd: end, value } = box;
  const inLine = start < end && end <= endOfLine(value, start);
  const whole = start === startOfLine(value, start) && end === endOfLine(value, start);
  if (inLine && !whole) wrap(box, "%%", "%%");
  else callout(box, "secret");
}

function link(box) {
  wrap(box, "[[", "]]");
  box.setSelectionRange(box.selectionEnd, box.selectionEnd);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

export function offerMarks(form, say) {
  const box = form.elements.text;

  async function addPictures(files) {
    try {
      for (const file of files) {
        say("uploading");
        const { name } = await upload(file, { party: form.hasAttribute("data-party") });
        const at = box.selectionEnd;
        // Without a blank line, it would join a callout that ends above it.
        const apart = at !== startOfLine(box.value, at) || /(^|\n)>.*\n$/.test(box.value.slice(0, at));
        replace(box, at, at, `${apart ? "\n" : ""}![[${name}]]\n`);
        say();
      }
    } catch (error) {
      say("refused", error.message);
    }
  }

  const tools = {
    secret,
    link,
    "read-aloud": () => callout(box, "read-aloud"),
    picture: async () => addPictures(await choose()),
  };
  form.addEventListener("click", ({ target }) => tools[target.closest("[data-tool]")?.dataset.tool]?.(box));
  for (const kind of ["paste", "drop"]) {
    form.addEventListener(kind, (event) => {
      const files = picturesIn(event);
      if (!files.length) return;
      event.preventDefault();
      addPictures(files);
    });
  }
}
