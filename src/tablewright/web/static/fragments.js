// The page's HTML as the server last drew it, fragment by fragment. See web/pages/fragments.py.

const MARK = /(<!--\[[^>]*-->|<!--=?\]-->)/;
const PLACE = /<!--\[([^>]*)--><!--=\]-->/g;

let held = new Map();

// Takes in marked HTML, whether a whole page or some fragments of one.
export function absorb(html) {
  const open = [{ html: "" }];
  for (const piece of html.split(MARK)) {
    if (piece.startsWith("<!--[")) open.push({ name: piece.slice(5, -3), html: "" });
    else if (piece === "<!--]-->" || piece === "<!--=]-->") {
      const { name, html } = open.pop();
      if (piece === "<!--]-->") held.set(name, html);
      open.at(-1).html += `<!--[${name}--><!--=]-->`;
    } else open.at(-1).html += piece;
  }
}

// It forgets the fragments that are no longer on the page, and throws if one is missing.
export function compose() {
  const used = new Map();
  function whole(name) {
    used.set(name, held.get(name));
    return held.get(name).replace(PLACE, (_place, child) => whole(child));
  }
  const html = whole("frame");
  held = used;
  return html;
}
