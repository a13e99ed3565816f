// Boxes that are filled from the server as somebody types.

import { morph } from "/static/morph.js";
import { keepAsking } from "/static/request.js";

export const { root } = document.getElementById("live").dataset;

const latest = new WeakMap();

// With no address, the box is emptied. An older answer never lands on a newer one.
export async function fill(box, url, options = {}) {
  const turn = Symbol();
  latest.set(box, turn);
  if (!url) return box.replaceChildren();
  const reply = await keepAsking(url, options, () => box.isConnected && latest.get(box) === turn);
  if (reply) morph(box, reply.html);
}
