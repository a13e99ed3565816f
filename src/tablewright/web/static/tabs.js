// The phone's tabs. The address holds the one in sight, so that Back and reload keep it.

const root = document.documentElement;
const narrow = matchMedia("(width < 64rem)");
const links = () => [...document.querySelectorAll("#tabs > *")];
// For each tab that has something unseen, "news" or "asked".
const marks = new Map();
// Each tab's scroll.
const places = { ...history.state?.places };

// The tab in sight, or null on a screen that shows everything at once.
export const showing = () => (narrow.matches && links().length ? root.dataset.showing : null);

function label() {
  for (const link of links()) {
    const { to } = link.dataset;
    if (to === root.dataset.showing) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
    link.dataset.news = marks.get(to) ?? "";
  }
  stripping.takeRecords();
}

// An update takes those attributes off again, since the server knows nothing of them.
const stripping = new MutationObserver(label);
for (const link of links()) stripping.observe(link, { attributes: true });

export function mark(tab, kind) {
  if (kind) marks.set(tab, kind);
  else marks.delete(tab);
  label();
}

export const markOn = (tab) => marks.get(tab);

function followAddress() {
  const tab = links().find(({ hash }) => hash === location.hash)?.dataset.to ?? "play";
  if (tab === root.dataset.showing) return;
  if (root.dataset.showing) places[root.dataset.showing] = scrollY;
  root.dataset.showing = tab;
  label();
  scrollTo(0, places[tab] ?? 0);
  document.dispatchEvent(new Event("turned"));
}

export function turnTo(tab) {
  history.pushState(null, "", `#${tab}`);
  followAddress();
}

document.addEventListener("click", (event) => {
  const tab = event.target.closest("#tabs a")?.dataset.to;
  if (!tab) return;
  event.preventDefault();
  // News is at the top.
  if (tab === showing()) scrollTo(0, 0);
  else turnTo(tab);
});

function keepPlaces() {
  places[root.dataset.showing] = scrollY;
  history.replaceState({ ...history.state, places }, "");
}

if (links().length) history.scrollRestoration = "manual";
addEventListener("popstate", followAddress);
addEventListener("beforeunload", keepPlaces);
addEventListener("pagehide", keepPlaces);
narrow.addEventListener("change", () => document.dispatchEvent(new Event("turned")));
followAddress();
