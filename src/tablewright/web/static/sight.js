// Which of the fragments that are drawn only on sight are on the screen. Scrolling makes no difference.

const isShown = (node) => node.getClientRects().length > 0 && !node.closest("details:not([open])");

export function sight() {
  const sight = { shown: [], hidden: [] };
  for (const node of document.querySelectorAll("#live [data-sight]")) {
    if (isShown(node)) sight.shown.push(node.dataset.sight);
    else if (node.hasAttribute("data-first")) sight.hidden.push(node.dataset.sight);
  }
  return sight;
}

// Something has come into sight, and is on its way.
export const isAwaited = () =>
  [...document.querySelectorAll("#live [data-unseen][data-sight]")].some(isShown);
