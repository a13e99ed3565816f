// A shared screen is left alone for hours.

const root = document.documentElement;
const IDLE_AFTER = 4000;

// Its buttons and the pointer are shown only to somebody who is at the device.
let idling;
function wake() {
  root.toggleAttribute("data-attended", true);
  clearTimeout(idling);
  idling = setTimeout(() => root.removeAttribute("data-attended"), IDLE_AFTER);
}
for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, wake);
wake();

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-full-screen]")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen?.();
});

// Browsers offer this only over HTTPS or on localhost, and end it whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

// A portrait whose picture has been deleted can come back by Undo. The initials are under it.
document.addEventListener(
  "error",
  ({ target }) => target.matches?.(".likeness img") && target.remove(),
  true,
);
