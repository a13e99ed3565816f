// Asking the server for a piece of a page.

// Longer than the server waits for a locked database, so that its refusal arrives.
const TIMEOUT = 15_000;
const RETRY = 2000;

// Rejects when the server cannot be reached. A refusal resolves, with its words as `html`.
export async function ask(url, { body, method = body ? "POST" : "GET", slow = false, signal } = {}) {
  if (!slow) signal ??= stopAfter(TIMEOUT);
  // A request that may be cached waits for an unanswered one to the same address.
  const cache = "no-store";
  const response = await fetch(url, { method, body, signal, cache, headers: { "X-Fragment": "1" } });
  const text = await response.text();
  const { ok, status, redirected } = response;
  // A proxy's error pages are HTML too, and a tunnel that is down may answer 404.
  const worded = text.trimStart().startsWith('<div class="refusal');
  const foreign = ok
    ? !redirected && /^\s*<(!doctype|html)/i.test(text)
    : status > 500 || [404, 408].includes(status);
  if (foreign && !worded) throw new Error("Something else answered for the server.");
  const html = ok || worded ? text : failure(response, text);
  return { ok, status, goTo: redirected && response.url, html, tag: response.headers.get("X-Tag") };
}

// For what nobody tapped for, which is tried again without a word for as long as it is `wanted`.
export async function keepAsking(url, options, wanted) {
  while (wanted()) {
    const reply = await ask(url, options).catch(() => null);
    if (reply) return wanted() ? reply : null;
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
  return null;
}

// A browser keeps up to six idle connections, and would lose a request to each one that has died silently.
// Giving up on a request closes its connection.
export function closeDeadConnections(wait) {
  const options = { method: "HEAD", cache: "no-store", signal: stopAfter(wait) };
  for (let n = 0; n < 6; n++) fetch("/static/mark.svg", options).catch(() => {});
}

function stopAfter(wait) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), wait);
  return stop.signal;
}

export const unsent = () => document.getElementById("unsent").innerHTML;

// crypto.randomUUID is missing over plain HTTP.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");

function failure({ status, headers }, text) {
  const box = document.getElementById("failed").content.firstElementChild.cloneNode(true);
  const plain = headers.get("content-type")?.startsWith("text/plain");
  if (status < 500 && plain && text) box.firstElementChild.textContent = text;
  return box.outerHTML;
}
