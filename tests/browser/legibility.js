// Measures the page, or its open dialog, and lists the text that is too small, cut off or broken inside a word.
() => {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = new Set();
  const range = document.createRange();
  const nameOf = (node) =>
    [node.parentNode, node].map((each) => [each.localName, ...each.classList].join(".")).join(" > ");
  const measured = new Map();

  // The element's box and those around it, as far as the scope.
  function boxesAround(element) {
    if (!element || element === scope.parentNode) return [];
    if (!measured.has(element)) {
      const { overflowX, overflowY, position, clipPath } = getComputedStyle(element);
      const holds = overflowX !== "visible" || element.matches("button:not(.count), .counter, .chip, .card");
      const box = {
        overflowX,
        overflowY,
        position,
        clipPath,
        edges: holds && element.getBoundingClientRect(),
      };
      measured.set(element, [box, ...boxesAround(element.parentElement)]);
    }
    return measured.get(element);
  }

  // The longest that a line could be: the inside of the card, the column or the dialog, less a button's padding.
  function lineFor(element) {
    const box = element.closest(".card, .entry, dialog, main > section:not(#now), main, body");
    const { paddingLeft, paddingRight } = getComputedStyle(box);
    return box.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight) - 32;
  }

  function cutOff(element, text) {
    const sticksOut = ({ left, right }) => text.left < left - 1.5 || text.right > right + 1.5;
    let scrolls = false;
    for (const { overflowX, overflowY, position, edges } of boxesAround(element)) {
      // A wide table or listing scrolls sideways on purpose.
      if (overflowX === "auto" && element.closest("table, pre")) return false;
      if (edges && sticksOut(edges)) return true;
      // What is further down a pane that scrolls can be brought into sight.
      scrolls ||= overflowY === "auto";
      if (!scrolls && ["hidden", "clip"].includes(overflowY) && text.bottom > edges.bottom + 3) return true;
      if (position === "fixed") break;
    }
    return sticksOut({ left: 0, right: document.documentElement.clientWidth });
  }

  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || element.closest("option, textarea")) continue;
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(node);
    const lines = range.getClientRects().length;
    if (!lines) continue;
    // What only a screen reader gets.
    if (boxesAround(element).some(({ clipPath }) => clipPath === "inset(50%)")) continue;
    const report = (fault, words = node.data.trim().slice(0, 30)) =>
      faults.add(`${fault}: ${nameOf(element)}: ${words}`);

    const drawing = element.getScreenCTM?.();
    const size =
      Number.parseFloat(getComputedStyle(element).fontSize) *
      (drawing ? Math.hypot(drawing.a, drawing.b) : 1);
    if (size < 11.95) report(`${size.toFixed(1)} px`);

    if (cutOff(element, range.getBoundingClientRect())) report("cut off");
    if (lines < 2 || element.closest(".link")) continue;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]{2,}/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const pieces = [...range.getClientRects()].filter(({ width }) => width);
      const whole = pieces.reduce((sum, { width }) => sum + width, 0);
      if (pieces.some(({ top }) => top > pieces[0].top + 6) && whole <= lineFor(element))
        report("broken", word);
    }
  }
  return [...faults];
};
