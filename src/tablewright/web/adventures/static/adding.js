// Sends chosen or dropped files to the binder, and again with the answers if it asks about any.

import { showDialog } from "../dialogs.js";
import { parse } from "../morph.js";
import { complain } from "../notices.js";
import { ask, unsent } from "../request.js";

const isHidden = (path) => /(^|\/)\./.test(path);
const promised = (method) => new Promise(method);

// A dropped entry's files, each as its path and its content.
async function filesIn(entry) {
  if (entry instanceof File) return [[entry.name, entry]];
  if (!entry || isHidden(entry.name)) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await promised(entry.file.bind(entry))]];
  const reader = entry.createReader();
  const found = [];
  // A folder is listed a hundred entries at a time.
  while (true) {
    const batch = await promised(reader.readEntries.bind(reader));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesIn))));
  }
}

class NotesUpload extends HTMLElement {
  #files = [];
  #answers = {};

  connectedCallback() {
    this.addEventListener("click", ({ target }) => this.#pressed(target.closest("button")));
    this.addEventListener("change", ({ target }) => {
      if (!target.files?.length) return;
      this.#add([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
      target.value = "";
    });
    const dialog = this.closest("dialog");
    dialog.addEventListener("dragover", (event) => event.preventDefault());
    dialog.addEventListener("drop", (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.addDropped(
        [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile()),
      );
    });
  }

  async addDropped(entries) {
    const found = await Promise.all(entries.map(filesIn)).catch(() => null);
    if (found) this.#add(found.flat());
    else this.#show(this.#stock("unsent"));
  }

  #pressed(button) {
    if (button?.matches("[data-choose]")) button.nextElementSibling.click();
    if (!button?.name) return;
    const chosen = button.name === "choices" && Object.fromEntries(new FormData(button.form));
    this.#answers[button.name] = chosen ? JSON.stringify(chosen) : button.value;
    this.#send();
  }

  #add(files) {
    if (this.hasAttribute("aria-busy")) return;
    const endings = this.dataset.endings.split(" ");
    const isUsable = (path) => endings.some((ending) => path.toLowerCase().endsWith(ending));
    // A vault's music and books are only named, so that the server can say that they were skipped.
    this.#files = files
      .filter(([path]) => !isHidden(path))
      .map(([path, file]) => [path, isUsable(path) ? file : new Blob()]);
    this.#answers = {};
    const bytes = this.#files.reduce((sum, [, file]) => sum + file.size, 0);
    const tooMuch = bytes > this.dataset.mostBytes || this.#files.length > this.dataset.mostFiles;
    if (tooMuch) this.#show(this.#stock("too-much"));
    else this.#send();
  }

  async #send() {
    const body = new FormData();
    for (const [name, value] of Object.entries(this.#answers)) body.append(name, value);
    for (const [path, file] of this.#files) body.append("files", file, path);
    this.#show(this.#stock("busy"));
    this.setAttribute("aria-busy", "true");
    const reply = await ask(this.dataset.action, { body, slow: true }).catch(() => null);
    this.removeAttribute("aria-busy");
    this.#show(reply?.html ?? this.#stock("unsent"));
    if (this.querySelector("[data-done]")) document.dispatchEvent(new Event("sent"));
  }

  #stock(name) {
    return this.querySelector(`template[data-${name}]`).innerHTML;
  }

  #show(html) {
    const outcome = this.querySelector("[data-outcome]");
    outcome.replaceChildren(parse(html));
    outcome.firstElementChild.firstElementChild?.scrollIntoView({ block: "nearest" });
  }
}

customElements.define("notes-upload", NotesUpload);

// For files that were dropped outside the dialog.
export async function addDropped(url, entries) {
  const reply = await ask(url).catch(() => ({ html: unsent() }));
  if (!reply.ok) return complain(parse(reply.html));
  showDialog(reply.html, url);
  document.querySelector("notes-upload").addDropped(entries);
}
