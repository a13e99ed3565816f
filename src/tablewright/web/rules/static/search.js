// Searches as you type. The server does the finding, so that the page and the command line agree.

const form = document.getElementById("search");
const found = document.getElementById("found");
const everything = document.getElementById("everything");
let asking;
let pause;

function show(html) {
  found.innerHTML = html;
  everything.hidden = Boolean(html);
  document.getElementById("said").textContent = found.querySelector("h2")?.textContent ?? "";
}

function stop() {
  clearTimeout(pause);
  asking?.abort();
}

async function search() {
  stop();
  const q = form.q.value.trim();
  const address = q ? `?${new URLSearchParams({ q })}` : location.pathname;
  history.replaceState(null, "", address);
  asking = new AbortController();
  try {
    const options = { headers: { "x-fragment": "1" }, signal: asking.signal };
    show(q ? await (await fetch(address, options)).text() : "");
    scrollTo(0, 0);
  } catch (error) {
    // With no server, the whole list is still here to read.
    if (error.name !== "AbortError") show("");
  }
}

form.addEventListener("input", () => {
  stop();
  pause = setTimeout(search, 120);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});

// A result leads to its place in the list, which has to be shown before the browser can go there.
found.addEventListener("click", (event) => {
  if (event.target.closest("a")?.pathname !== location.pathname) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { hash } = event.target.closest("a");
  stop();
  form.q.value = "";
  show("");
  history.replaceState(null, "", location.pathname);
  location.hash = hash;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== form.q) {
    event.preventDefault();
    form.q.select();
  }
});
