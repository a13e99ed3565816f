// Getting a picture from the reader and sending it to the table. Any editor may import this.

import { parse } from "../morph.js";
import { ask, unsent } from "../request.js";

const words = document.getElementById("picture-words").dataset;

// `kind` names one of the sentences in pictures/words.html.
export const about = (kind, file) => words[kind].replace("…", () => file.name);

// Gives {id, name, width, height}, or throws an Error whose message is for the reader.
// With `party`, the picture is for the party's page.
export async function upload(file, { party = false } = {}) {
  // The server would cut the connection, and a browser then reports no reason.
  if (file.size > Number(words.most)) throw new Error(about("tooHeavy", file));
  const query = new URLSearchParams({ name: file.name, party });
  const url = `${document.getElementById("live").dataset.root}/pictures?${query}`;
  const reply = await ask(url, { method: "PUT", body: file, slow: true }).catch(() => ({ html: unsent() }));
  if (!reply.ok) throw new Error(parse(reply.html).textContent.trim());
  return JSON.parse(reply.html);
}

// Of a paste or a drop. A word processor copies a picture of the text along with it, which is not wanted.
export function picturesIn({ clipboardData, dataTransfer, target }) {
  const typing = target.matches?.("input, textarea") && clipboardData?.types.includes("text/html");
  if (typing && clipboardData.getData("text/plain").trim()) return [];
  // Some systems have no type for HEIC, and its owner must still be told why it will not do.
  return [...(clipboardData ?? dataTransfer).files].filter(({ type }) => !type || type.startsWith("image/"));
}

// Opens the file chooser, or with `camera` a phone's camera. It must be called during a tap.
export function choose({ multiple = false, camera = false } = {}) {
  // Given this list, an iPhone turns its HEIC photos into JPEG.
  const accept = "image/png, image/jpeg, image/webp, image/gif";
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept,
    multiple,
    hidden: true,
  });
  if (camera) input.setAttribute("capture", "environment");
  // Safari forgets an input that is not in the document.
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve([...input.files]);
      input.remove();
    };
    input.click();
  });
}
