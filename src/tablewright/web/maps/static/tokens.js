// Moving a token: by a drag, or by choosing it and then a zone, with taps or with keys.

import { ask } from "../request.js";
import { send } from "../sending.js";

const root = document.getElementById("live").dataset.root;
const isGm = document.body.matches(".as-gm");
// In pixels. A shorter drag is a tap.
const SLIP = 8;
// A drag this near the window's top or bottom scrolls it.
const EDGE = 70;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// On one map, the id of a token or the name of a zone. The page may be patched meanwhile, so no element is kept.
let held = null;
let drag = null;
// The token to focus once it has been drawn in its new zone.
let followed = null;
let dropped = false;
// Each enlarged map opens on a token of the reader's, and then stays where it is scrolled to.
const centred = new WeakSet();

const all = (box, selector) => [...box.querySelectorAll(selector)];
const tokenOf = ({ map, token }) => all(map, "[data-token]").find((each) => each.dataset.token === token);
const zoneOf = (element) => element?.closest("[data-zone]")?.dataset.zone;
const isHidden = (map, zone) => all(map, "[data-hidden]").some((each) => each.dataset.zone === zone);

// Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
const preventFling = (event) => drag?.ghost && event.preventDefault();

function showOn(map) {
  const own = held?.map === map ? held : {};
  const token = own.token && tokenOf(own);
  const from = zoneOf(token);
  const byRules = token?.dataset.word === "move";
  const ways = byRules && !map.querySelector("[data-free]:checked") ? own.ways : null;
  for (const each of all(map, "[data-token]")) {
    each.ariaPressed = each === token;
    each.addEventListener("touchmove", preventFling, { passive: false });
  }
  for (const each of all(map, "[data-zone]")) {
    const { zone } = each.dataset;
    each.toggleAttribute("data-chosen", zone === (own.over ?? own.zone));
    each.toggleAttribute("data-open-way", Boolean(token) && zone !== from && (!ways || zone in ways));
    if (ways?.[zone]) each.dataset.pace = ways[zone];
    else delete each.dataset.pace;
    const name = each.querySelector("button.zone-name");
    if (name) name.disabled = !(token || isGm);
  }
  const hidden = own.zone && isHidden(map, own.zone);
  const shown = {
    nothing: !(token || own.zone),
    token,
    rules: byRules,
    placed: from,
    zone: own.zone,
    hidden,
  };
  shown.open = own.zone && !hidden;
  // During a drag, nothing may change its size.
  if (!drag?.ghost) for (const part of all(map, "[data-with]")) part.hidden = !shown[part.dataset.with];
  for (const name of all(map, "[data-held]")) name.textContent = token?.textContent.trim() ?? own.zone ?? "";
  for (const opener of token ? all(map, "[data-opens]") : []) {
    const args = JSON.stringify({ character: own.token });
    const value = opener.dataset.with === "rules" ? args : own.token;
    opener.dataset.open = opener.dataset.opens + encodeURIComponent(value);
  }
}

function show() {
  if (held && !(held.map.isConnected && (held.zone || tokenOf(held)))) held = null;
  all(document, ".map:has(.map-bar)").forEach(showOn);
  const token = followed?.map.isConnected && tokenOf(followed);
  if (token && zoneOf(token) === followed.zone) {
    token.focus({ preventScroll: true });
    followed = null;
  }
}

async function hold(what) {
  held = what;
  what?.map.querySelector(".answer").replaceChildren();
  show();
  if (!what?.token || tokenOf(what)?.dataset.word !== "move") return;
  const reply = await ask(`${root}/maps/ways?character=${what.token}`).catch(() => null);
  if (reply?.ok) what.ways = Object.assign(Object.create(null), JSON.parse(reply.html));
  show();
}

// With no zone, it leaves the map.
function moveTo(zone) {
  const { map, token: character } = held;
  const token = tokenOf(held);
  const bar = map.querySelector(".map-bar");
  const free = !zone || isHidden(map, zone) || bar.querySelector("[data-free]:checked");
  hold(null);
  if (zone === zoneOf(token)) return;
  const button = bar.querySelector(`[data-word=${free ? "move-token" : token.dataset.word}]`);
  send(bar, button, { _args: JSON.stringify({ character, zone }) });
}

function chooseZone(map, zone, byKey) {
  if (held?.map === map && held.token) {
    followed = byKey ? { ...held, zone } : null;
    if (byKey) tokenOf(held).focus();
    moveTo(zone);
  } else if (isGm) {
    hold(held?.zone === zone ? null : { map, zone });
    if (byKey) map.querySelector(".map-bar [formaction]:not([hidden])")?.focus();
  }
}

document.addEventListener("click", ({ target, detail }) => {
  const map = target.closest(".map:has(.map-bar)");
  if (dropped || !(map || held)) return;
  if (!map) return hold(null);
  const token = target.closest("[data-token]")?.dataset.token;
  if (token) {
    hold(held?.token === token ? null : { map, token });
  } else if (zoneOf(target)) {
    chooseZone(map, zoneOf(target), detail === 0);
  } else if (target.matches("[data-takes-off]")) {
    moveTo(undefined);
  } else if (target.matches("[data-with][formaction]")) {
    send(target.form, target, { zone: held.zone });
    hold(null);
  } else if (target.matches("[data-free]")) {
    show();
  } else if (target.closest("[data-opens], .map-ground")) {
    hold(null);
  }
});

function middleOf(button) {
  const { x, y, width, height } = button.closest(".zone").getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// The nearest zone that way, preferring one that lies straight ahead.
function nextZone(from, [across, down]) {
  const [x, y] = middleOf(from);
  const distance = (button) => {
    const [toX, toY] = middleOf(button);
    const ahead = (toX - x) * across + (toY - y) * down;
    return ahead > 1 ? ahead + 2 * Math.abs((toX - x) * down + (toY - y) * across) : Number.POSITIVE_INFINITY;
  };
  const ahead = all(held.map, "button.zone-name").filter((each) => Number.isFinite(distance(each)));
  return ahead.sort((one, other) => distance(one) - distance(other))[0];
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const token = target.dataset?.token;
  if (key === "Escape" && held) {
    event.preventDefault();
    tokenOf(held)?.focus();
    endDrag();
    hold(null);
  } else if (key in ARROWS && (token || (held?.token && target.matches(".zone-name")))) {
    event.preventDefault();
    if (token && token !== held?.token) hold({ map: target.closest(".map"), token });
    nextZone(target, ARROWS[key])?.focus();
  }
});

function endDrag() {
  drag?.ghost?.remove();
  drag = null;
}

document.addEventListener("pointerdown", ({ target, button, pointerId, clientX, clientY }) => {
  const token = target.closest("[data-token]")?.dataset.token;
  endDrag();
  if (token && button === 0) drag = { map: target.closest(".map"), token, pointerId, clientX, clientY };
});

document.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
  if (drag?.pointerId !== pointerId) return;
  if (!drag.ghost) {
    const token = tokenOf(drag);
    if (!token || Math.hypot(clientX - drag.clientX, clientY - drag.clientY) < SLIP) return;
    drag.ghost = Object.assign(document.createElement("div"), {
      className: "lifted-token",
      ariaHidden: true,
    });
    drag.ghost.append(...token.cloneNode(true).children);
    (drag.map.closest("dialog") ?? document.body).append(drag.ghost);
    if (held?.token !== drag.token) hold({ map: drag.map, token: drag.token });
  }
  if (!held) return endDrag();
  Object.assign(drag.ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
  const { top, bottom } = drag.map.getBoundingClientRect();
  if (clientY < EDGE && top < EDGE) scrollBy(0, -SLIP);
  if (clientY > innerHeight - EDGE && bottom > innerHeight) scrollBy(0, SLIP);
  const under = document.elementFromPoint(clientX, clientY);
  const over = drag.map.contains(under) ? zoneOf(under) : undefined;
  if (over === held.over) return;
  held.over = over;
  show();
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, ({ pointerId }) => {
    if (drag?.pointerId !== pointerId) return;
    const { ghost } = drag;
    endDrag();
    if (!ghost) return;
    // A mouse sends a click after a drag.
    dropped = true;
    setTimeout(() => {
      dropped = false;
    });
    if (type === "pointerup" && held?.over) moveTo(held.over);
    else hold(null);
  });
}

// A patch takes away the marks of what is held.
for (const type of ["updated", "sent", "drawn"]) document.addEventListener(type, () => queueMicrotask(show));
show();

document.addEventListener("drawn", async ({ target }) => {
  const large = target.querySelector(".map-window[tabindex]");
  if (large && !centred.has(large)) {
    centred.add(large);
    large.querySelector("[data-token]")?.scrollIntoView({ block: "center", inline: "center" });
  }
  const form = target.querySelector(".map-editor");
  if (form) (await import("./editor.js")).edit(form);
});
