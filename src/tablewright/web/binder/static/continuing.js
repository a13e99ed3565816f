// A new line in a callout or a list gets the marks of the one above, so that a secret does not end unawares.

import { replace, startOfLine } from "./marking.js";

const MARKS = /^((?: {0,3}> ?)*)(?:( *)(?:([-*+])|(\d{1,9})([.)])) +(\[.\] +)?)?/;

function marksBefore(box) {
  const start = startOfLine(box.value, box.selectionStart);
  const line = box.value.slice(start, box.selectionStart);
  const [all, quote, indent, bullet, number, dot, task] = line.match(MARKS);
  const item =
    indent === undefined ? "" : `${indent}${bullet ?? Number(number) + 1 + dot} ${task ? "[ ] " : ""}`;
  return { start, quote, item, bare: all === line };
}

// Enter on an empty item ends the list, and on a second empty line the callout.
function breakLine(box) {
  const { start, quote, item, bare } = marksBefore(box);
  const { selectionStart, selectionEnd, value } = box;
  const empty = bare && /^(\n|$)/.test(value.slice(selectionEnd));
  const above = startOfLine(value, start - 1);
  if (empty && item) replace(box, start, selectionEnd, `${quote}\n${quote}`);
  else if (empty && start && /^[> ]+\n$/.test(value.slice(above, start)))
    replace(box, above, selectionEnd, "\n");
  else replace(box, selectionStart, selectionEnd, `\n${quote}${item}`);
}

export function continueMarks(box) {
  let writing = false;
  box.addEventListener("beforeinput", (event) => {
    const { quote, item } = marksBefore(box);
    const breaks = event.inputType === "insertLineBreak" && (quote || item);
    const pasted = quote && /\n/.test(event.data ?? "") && event.data;
    if (writing || !event.cancelable || !(breaks || pasted)) return;
    event.preventDefault();
    writing = true;
    if (breaks) breakLine(box);
    else replace(box, box.selectionStart, box.selectionEnd, pasted.replace(/\r?\n(?!>)/g, `\n${quote}`));
    writing = false;
  });
}
