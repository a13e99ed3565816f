// Pages outside a table, and the pieces that any page fetches from them, take their language from a cookie.
// Each tab sets it as it is used, so that two seats in one browser each lead on in their own language.

const { lang } = document.documentElement;
const KEPT_FOR = 400 * 24 * 3600;

function lead() {
  const secure = location.protocol === "https:" ? "; secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP.
  document.cookie = `tablewright-language=${lang}; path=/; max-age=${KEPT_FOR}; samesite=lax${secure}`;
}

for (const event of ["pointerdown", "keydown", "click", "focus"]) addEventListener(event, lead, true);

// The seat chose another language on another device. Updates bring only the inside of the page.
document.addEventListener("updated", () => {
  const drawn = document.querySelector("#live [data-language]")?.dataset.language;
  if (!drawn || drawn === lang) return;
  // A language in the address would outrank the seat's again.
  if (location.search) location.replace(location.pathname);
  else location.reload();
});
