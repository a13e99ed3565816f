// A card's editor: its draft, its preview, and saving. Every keystroke is kept until the table has it.

import { parse } from "/static/morph.js";
import { readPastedRows } from "/static/random_tables/pasting.js";
import { ask, newId } from "/static/request.js";
import { completeLinks } from "./completing.js";
import { continueMarks } from "./continuing.js";
import { drafts, forget, keep } from "./drafts.js";
import { fill, root } from "./filling.js";
import { offerMarks, replace } from "./marking.js";

const FIELDS = ["card", "version", "title", "folder", "text"];
const PAUSE = 200;
const FIRST_PROMPT = /^(---\n.*\n---\n(?:> \[!.*\n> )?)[^|\n]+/;

// Encoded as a form, the longest card in some scripts would pass the limit of a field.
const json = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

class Editor {
  key = newId();

  constructor(form, go) {
    Object.assign(this, { form, go, source: form.dataset.source, text: form.elements.text });
    this.untouched = this.wording(({ defaultValue }) => defaultValue);
    form.addEventListener("input", () => this.changed());
    form.addEventListener("redrawn", () => this.tellOfNewer());
    form.addEventListener("click", ({ target }) => this.pressed(target.closest("button")));
    form.addEventListener("keydown", (event) => this.keyed(event));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.save();
    });
  }

  get fields() {
    return Object.fromEntries(FIELDS.map((name) => [name, this.form.elements[name].value]));
  }

  set fields(values) {
    for (const name of FIELDS) if (name in values) this.form.elements[name].value = values[name];
  }

  wording(read = ({ value }) => value) {
    return ["title", "folder", "text"].map((name) => read(this.form.elements[name])).join("\n");
  }

  show(content) {
    const box = this.form.querySelector(".told-of");
    box.replaceChildren(content);
    box.scrollIntoView({ block: "nearest" });
  }

  // `kind` names a template in the form. With none, what was said goes.
  say(kind, words) {
    const note =
      kind && this.form.querySelector(`[data-says=${kind}]`).content.firstElementChild.cloneNode(true);
    if (words) note.textContent = words;
    this.show(note ?? "");
  }

  // The draft moves to this editor's key.
  restore() {
    const draft = drafts().findLast(({ source }) => source === this.source);
    const served = this.fields;
    if (draft) this.fields = draft.fields;
    // It may have been saved after all, and only the answer lost.
    if (draft && this.wording() !== this.untouched) this.say("restored");
    else this.fields = served;
    if (this.changed() && draft) forget(draft.key);
  }

  // While a save is on its way, the newer version may be that one.
  tellOfNewer() {
    const notice = this.form.parentNode.querySelector("[data-version]");
    if (!notice || this.form.hasAttribute("aria-busy")) return;
    notice.hidden = Number(notice.dataset.version) <= Number(this.fields.version);
  }

  // False if the browser could not store it.
  changed() {
    this.tellOfNewer();
    const edited = this.wording() !== this.untouched;
    this.form.querySelector(".card-bar [data-discard]").hidden = !edited;
    // Its merged text is of what was typed before.
    this.form.querySelector("[data-merge]")?.setAttribute("data-outdated", "");
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.preview(), PAUSE);
    if (!edited) forget(this.key);
    const kept = !edited || keep({ key: this.key, source: this.source, fields: this.fields });
    if (!kept && !this.warned) this.say("unkept");
    this.warned ||= !kept;
    return kept;
  }

  preview() {
    const box = this.form.querySelector(".previewed");
    if (box.offsetParent) fill(box, `${root}/binder/preview`, { body: json(this.fields) });
  }

  async save(extra = {}) {
    if (this.form.hasAttribute("aria-busy")) return;
    const sent = this.wording();
    const body = json({ ...this.fields, ...extra });
    this.form.setAttribute("aria-busy", "true");
    const reply = await ask(`${root}/binder/save`, { body }).catch(() => null);
    this.form.removeAttribute("aria-busy");
    if (!reply) return this.say("unsent");
    if (!reply.ok) return this.show(parse(reply.html));
    this.fields = JSON.parse(reply.html);
    this.untouched = sent;
    this.say();
    this.changed();
    // Whatever was typed while it was on its way is still to be saved.
    if (this.wording() === sent) this.leave();
  }

  leave() {
    const { card } = this.fields;
    if (this.form.isConnected) this.go(`${root}/binder${card && `/card/${card}`}`, { replacing: true });
  }

  async merge(button) {
    if (button.hasAttribute("data-outdated")) await this.save();
    const offered = this.form.querySelector("[data-merge]:not([data-outdated])");
    if (!offered) return;
    const { text, ...rest } = JSON.parse(offered.dataset.merge);
    this.previewing(false);
    replace(this.text, 0, this.text.value.length, text);
    this.fields = rest;
    this.changed();
    this.say("merged");
  }

  previewing(on) {
    this.form.querySelector("[data-previewing]").setAttribute("aria-pressed", on);
    this.preview();
  }

  pressed(button) {
    const { discard, merge, saveWith, previewing, tool } = button?.dataset ?? {};
    if (saveWith) this.save(JSON.parse(saveWith));
    if (merge) this.merge(button);
    if (tool) this.previewing(false);
    if (previewing !== undefined) this.previewing(button.getAttribute("aria-pressed") !== "true");
    if (discard && confirm(discard)) {
      forget(this.key);
      this.leave();
    }
  }

  keyed(event) {
    const { key, ctrlKey, metaKey, target, isComposing } = event;
    if ((ctrlKey || metaKey) && ["s", "Enter"].includes(key)) this.form.requestSubmit();
    else if (key === "Enter" && target.matches("input") && !isComposing) this.text.focus();
    else return;
    event.preventDefault();
  }
}

// `go` turns the dialog to another address.
export function start(form, field, go) {
  const editor = new Editor(form, go);
  editor.restore();
  completeLinks(editor.text, form.querySelector("#titles"));
  readPastedRows(editor);
  continueMarks(editor.text);
  offerMarks(form, (kind, words) => editor.say(kind, words));
  const { title, text } = form.elements;
  if (form.contains(document.activeElement) && document.activeElement.matches("input, textarea")) return;
  // The first prompt of a new card is there to be typed over.
  const fresh = !form.elements.card.value && text.value === text.defaultValue;
  const prompt = fresh && text.value.match(FIRST_PROMPT);
  text.setSelectionRange(prompt?.[1]?.length ?? text.value.length, prompt?.[0]?.length ?? text.value.length);
  (field || !title.value ? title : text).focus();
}
