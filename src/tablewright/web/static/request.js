// Asking the server for a piece of a page.

// Longer than the server waits for a locked database, so that its refusal arrives.
const PATIENCE = 15_000;

// Rejects when the server cannot be reached. A refusal resolves, with its words as `html`.
export async function ask(url, { body, method = body ? "POST" : "GET", slow = false } = {}) {
  const signal = slow ? undefined : AbortSignal.timeout?.(PATIENCE);
  const response = await fetch(url, { method, body, signal, headers: { "X-Fragment": "1" } });
  const text = await response.text();
  const ours = response.headers.get("content-type")?.startsWith("text/html");
  if (!ours && response.status > 500) throw new Error("A proxy answered for the server.");
  const { ok, status, redirected } = response;
  return { ok, status, goTo: redirected && response.url, html: ok || ours ? text : failure(response, text) };
}

export const unsent = () => document.getElementById("unsent").innerHTML;

function failure(response, text) {
  const box = document.getElementById("failed").content.firstElementChild.cloneNode(true);
  if (response.status < 500 && text) box.firstElementChild.textContent = text;
  return box.outerHTML;
}
