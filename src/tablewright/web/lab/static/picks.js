// A pick is a list of pieces to choose from, with a control for each slot of the chosen one.
// The server supplies the pieces. A piece's pattern is its notation, with a $name for each slot.

const SLOT = /\$([a-z]+)/g;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function labelled(words, control) {
  return element("label", { className: "field" }, element("span", {}, words), control);
}

function stepper(input, step, words) {
  const button = element("button", { type: "button", tabIndex: -1 }, step > 0 ? "+" : "−");
  button.setAttribute("aria-label", words);
  button.addEventListener("click", () => {
    input.stepUp(step);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return button;
}

/** A slot that holds a number, or a list of them. */
function entry(kit, slot, value) {
  const input = element("input", { value: value ?? slot.default, autocomplete: "off" });
  // Not part of any form that the picker sits in, so a half-typed number never blocks that form.
  input.setAttribute("form", "no-form");
  const node = element("div", { className: `slot ${slot.holds}` }, labelled(slot.label, input));
  if (slot.holds === "number") {
    Object.assign(input, { type: "number", min: slot.least ?? "" });
    node.append(stepper(input, -1, kit.less), stepper(input, 1, kit.more));
  }
  if (slot.holds === "decimal") input.inputMode = "decimal";
  // The server reads what was typed. A box that the browser could not read must not pass for an empty one.
  const read = () => input.value.trim() || slot.default;
  const write = () => (input.validity.badInput ? "?" : read());
  return { node, write, read };
}

export class Pick {
  #values = {};

  /** `chosen` is `{ pattern, values }`, or nothing for the family's first piece. */
  constructor(kit, name, chosen) {
    this.kit = kit;
    this.select = element("select");
    this.select.setAttribute("aria-label", kit.slots[name].label);
    const groups = {};
    for (const { pattern, label, kind } of kit.families[name]) {
      if (kind) groups[kind] ??= this.select.appendChild(element("optgroup", { label: kind }));
      (groups[kind] ?? this.select).append(new Option(label, pattern, false, pattern === chosen?.pattern));
    }
    this.chooser = labelled(kit.slots[name].label, this.select);
    this.node = element("div", { className: `pick of-${name}` }, this.chooser);
    // How many dice, and of what size, matter more than how their faces score.
    this.last = name === "die" ? this.chooser : null;
    this.slots = {};
    this.#fill(chosen?.values ?? {});
    this.select.addEventListener("input", () => this.#fill(this.read().values));
  }

  #fill(given) {
    // Remembered across pieces that lack a slot, so that browsing the list loses no number.
    const values = Object.assign(this.#values, given);
    for (const slot of Object.values(this.slots)) slot.node.remove();
    this.slots = {};
    for (const [, name] of this.select.value.matchAll(SLOT)) {
      const slot = this.kit.slots[name];
      const nested = slot.holds in this.kit.families;
      this.slots[name] = nested
        ? new Pick(this.kit, name, values[name])
        : entry(this.kit, slot, values[name]);
      this.node.insertBefore(this.slots[name].node, this.last);
    }
  }

  read() {
    const values = Object.entries(this.slots).map(([name, slot]) => [name, slot.read()]);
    return { pattern: this.select.value, values: Object.fromEntries(values) };
  }

  write() {
    return this.select.value.replace(SLOT, (_, name) => this.slots[name].write());
  }
}
