// Brings part of the page level with new HTML by changing only what differs, so that typing, focus, scroll
// and open folds survive. Elements are matched by id or data-key; anything with data-keep is left alone.

// For each form, the names of the controls that somebody has changed.
const touched = new WeakMap();

export function touch(control) {
  if (!control.form || !control.name) return;
  if (!touched.has(control.form)) touched.set(control.form, new Set());
  touched.get(control.form).add(control.name);
}

export const isTouched = (form) => touched.has(form);
export const touchedIn = (form) => touched.get(form) ?? [];
export const untouch = (form) => touched.delete(form);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(target, html) {
  const focused = document.activeElement;
  const byId = new Map(Array.from(target.querySelectorAll("[id]"), (node) => [keyOf(node), node]));
  const picked = Array.from(target.querySelectorAll("[data-stays]:checked")).find(isPicked);
  const model = parse(html);
  for (const standIn of model.querySelectorAll("[data-sight] > [data-unseen]:not([data-sight])")) {
    standIn.parentNode.toggleAttribute("data-unseen", true);
  }
  morphChildren(target, model, byId);
  if (picked && !picked.isConnected) pickAgain(target, picked);
  if (focused !== document.activeElement && focused?.isConnected) focused.focus({ preventScroll: true });
}

const isPicked = (radio) => !radio.defaultChecked;

// A tab that somebody chose outlives its row, if the new row has one with the same data-stays.
function pickAgain(target, old) {
  const same = (tab) => tab.value === old.value && tab.dataset.stays === old.dataset.stays;
  const tab = Array.from(target.querySelectorAll("[data-stays]")).find(same);
  if (tab) tab.checked = true;
}

// Attributes are read by getAttribute, since a form's properties are shadowed by its controls' names.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const names = ["id", "data-key", "data-open", "name"];
  const found = names.find((name) => node.hasAttribute(name));
  if (found) return `${node.nodeName} ${found} ${node.getAttribute(found)}`;
  return `${node.nodeName} ${node.classList[0]} ${node.hasAttribute("data-keep")}`;
}

function morphChildren(parent, model, byId) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyOf(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const pairs = Array.from(model.childNodes, (wanted) => {
    const key = keyOf(wanted);
    const elsewhere = byId.get(key);
    byId.delete(key);
    return [spare.get(key)?.shift() ?? (elsewhere?.contains(parent) ? null : elsewhere), wanted];
  });
  // Removing first means that what stays is seldom moved, and a move would drop its focus and scroll.
  for (const unwanted of [...spare.values()].flat()) {
    if (!unwanted.hasAttribute?.("data-added")) parent.removeChild(unwanted);
  }
  let previous = null;
  for (const [found, wanted] of pairs) {
    const node = found ?? wanted;
    let next = previous ? previous.nextSibling : parent.firstChild;
    while (next && next !== node && staysBefore(next, node)) next = next.nextSibling;
    if (node !== next) parent.insertBefore(node, next);
    if (found) morphNode(found, wanted, byId);
    previous = node;
  }
}

const isText = (node) => node.nodeType === Node.TEXT_NODE;
const staysBefore = (next, node) => (isText(next) ? !isText(node) : next.hasAttribute?.("data-added"));

// A form that is out of sight is not drawn. It keeps what was typed, but its odds may be old, so it is not shown.
function setAside(node, wanted) {
  node.toggleAttribute("data-first", wanted.hasAttribute("data-first"));
  node.toggleAttribute("data-unseen", true);
}

function morphNode(node, wanted, byId) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.hasAttribute("data-keep") || node.isEqualNode(wanted)) return;
  if (wanted.hasAttribute("data-unseen")) return setAside(node, wanted);
  // The page was drawn for an untouched form. This one's questions and odds are fetched for what it holds,
  // and its edits are told from the values that it had when they began.
  if (node.matches("[data-footer], [data-follows], [name=_was]") && isTouched(node.closest("form"))) return;
  const changed = touched.get(node.form)?.has(node.name);
  const value = node.value;
  const theirs = (name) => name === "open" || name === "aria-busy" || (changed && name === "checked");
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !theirs(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value && !theirs(name)) node.setAttribute(name, value);
  }
  morphChildren(node, wanted, byId);
  if (changed && node.nodeName === "SELECT") node.value = value;
  // Once another of its group has been ticked in its place, Chromium's radio no longer heeds the attribute.
  if (node.type === "radio" && node.form && !changed) node.checked = node.defaultChecked;
}
