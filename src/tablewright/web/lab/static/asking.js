// Asking the server for a piece of page, such that a stale answer never replaces a newer one.

const RETRY = 2000;

/** Resolves to `{ ok, content }`. Rejects if the server cannot be reached, or on abort. */
export async function fragment(url, signal) {
  const reply = await fetch(url, { signal, headers: { "X-Fragment": "1" } });
  const template = document.createElement("template");
  template.innerHTML = await reply.text();
  return { ok: reply.ok, content: template.content };
}

/** One question at a time: asking again drops the last, which also stops its work on the server. */
export class Asker {
  #controller = null;
  #timer = 0;

  /** `area` gets `data-state`: working, then nothing, or offline while it keeps trying. */
  constructor(area, answered) {
    this.area = area;
    this.answered = answered;
  }

  ask(url, delay = 0) {
    this.stop();
    this.area.dataset.state = "working";
    this.#timer = setTimeout(() => this.#send(url), delay);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#controller?.abort();
    delete this.area.dataset.state;
  }

  async #send(url) {
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const answer = await fragment(url, signal).catch(() => null);
    if (signal.aborted) return;
    if (answer) {
      delete this.area.dataset.state;
      this.answered(answer);
    } else {
      this.area.dataset.state = "offline";
      this.#timer = setTimeout(() => this.#send(url), RETRY);
    }
  }
}
