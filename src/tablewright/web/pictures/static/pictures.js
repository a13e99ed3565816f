// Pasting, dropping and choosing pictures at the table, and enlarging them.

import { showDialog } from "../dialogs.js";
import { complain, keepInFront } from "../notices.js";
import { ask } from "../request.js";
import { holds, wordsIn } from "../sifting.js";
import { about, choose, picturesIn, upload } from "./upload.js";

const root = document.getElementById("live").dataset.root;
const words = document.getElementById("picture-words").dataset;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);
const waitingForm = () => topDialog()?.querySelector("[data-takes-picture]");

// The GM can add a picture anywhere, and a player only where one is asked for.
const isWanted = ({ defaultPrevented, target }) =>
  !defaultPrevented &&
  !target.matches?.("[type=file]") &&
  document.querySelector(".as-gm, dialog[open] [data-choose-picture]");

async function uploadAll(files) {
  const notice = make("div", { className: "notice" });
  const [added, refusals] = [[], document.createDocumentFragment()];
  for (const file of files) {
    notice.textContent = about("adding", file);
    document.getElementById("notices").append(notice);
    keepInFront();
    try {
      added.push(await upload(file));
    } catch ({ message }) {
      refusals.append(make("div", { className: "refusal", role: "alert", textContent: message }));
    }
  }
  notice.remove();
  if (refusals.children.length) complain(refusals);
  return added;
}

function pick(select, { id, name }) {
  const option = select.querySelector(`[data-id="${id}"]`) ?? select.appendChild(new Option(name, name));
  option.dataset.id = id;
  option.selected = true;
  select.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("select[data-takes-picture]")) return;
  const image = target.closest(".picture-field").querySelector("img");
  const { id } = target.selectedOptions[0].dataset;
  if (id) image.src = `${root}/pictures/${id}/portrait`;
  else image.removeAttribute("src");
});

async function take(files) {
  const form = waitingForm();
  const added = await uploadAll(form ? files.slice(0, 1) : files);
  if (!added.length) return;
  if (form?.matches("select")) return pick(form, added[0]);
  if (form?.isConnected) {
    const button = form.querySelector("button[hidden]");
    button.value = added[0].id;
    return form.requestSubmit(button);
  }
  const url = added.length > 1 ? `${root}/pictures` : `${root}/pictures/${added[0].id}`;
  const reply = await ask(url).catch(() => null);
  if (reply?.ok) showDialog(reply.html, url, topDialog()?.querySelector("[data-pictures]"));
}

// On the window, so that an editor has had its chance first.
addEventListener("paste", (event) => {
  const files = picturesIn(event);
  if (!files.length || !isWanted(event)) return;
  event.preventDefault();
  take(files);
});

// A picture that is dragged within the page counts as a file too.
let ownDrag = false;
for (const type of ["dragstart", "dragend"]) {
  addEventListener(type, () => {
    ownDrag = type === "dragstart";
  });
}

for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (ownDrag || !event.dataTransfer.types.includes("Files") || !isWanted(event)) return;
    event.preventDefault();
    if (type === "drop") take([...event.dataTransfer.files]);
  });
}

// It follows the picture on the page, which may be put away or have a zone hidden meanwhile.
function enlarge(image) {
  const large = make("img", { alt: image.alt });
  large.onload = () => large.style.setProperty("--ratio", large.naturalWidth / large.naturalHeight);
  const dialog = make("dialog", { className: "enlarged", ariaLabel: words.picture });
  const follow = () => {
    if (image.isConnected) large.src = image.src.replace(/\/(portrait|phone)(?=\?|$)/, "/screen");
    else dialog.close();
  };
  const watcher = new MutationObserver(follow);
  watcher.observe(image, { attributeFilter: ["src"] });
  watcher.observe(document.body, { childList: true, subtree: true });
  dialog.append(large, make("button", { type: "button", textContent: "✕", ariaLabel: words.close }));
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => {
    watcher.disconnect();
    dialog.remove();
  };
  follow();
  document.body.appendChild(dialog).showModal();
}

document.addEventListener("click", async ({ target }) => {
  const image = target.matches("img") ? target : target.matches("button") && target.querySelector("img");
  if (image && target.closest("[data-enlarge]")) enlarge(image);
  const source = target.closest("[data-choose-picture]")?.dataset.choosePicture;
  if (source !== undefined) take(await choose({ multiple: !waitingForm(), camera: source === "camera" }));
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-find-picture]")) return;
  const words = wordsIn(target);
  for (const tile of topDialog().querySelectorAll(".thumbnails > *"))
    tile.hidden = !holds(tile.textContent, words);
});

// A portrait whose picture has been deleted can come back by Undo.
document.addEventListener("error", ({ target }) => target.matches?.(".portrait") && target.remove(), true);
