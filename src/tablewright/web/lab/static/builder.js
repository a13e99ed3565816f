// The builder: rows of picks that write a roll, and the conditions that make it special.

import { Pick } from "./picks.js";

export class Builder {
  #picks = new WeakMap();

  /** `changed` gets the texts written: the roll, or one of `specials`. */
  constructor(node, specials, changed) {
    this.node = node;
    this.specials = specials;
    this.kit = { ...JSON.parse(node.dataset.pieces), more: node.dataset.more, less: node.dataset.less };
    for (const part of node.querySelectorAll("[data-special]")) {
      if (!specials.includes(part.dataset.special)) part.remove();
    }
    const tell = (target) => {
      const special = target.closest("[data-special]")?.dataset.special;
      if (!special) this.#find("[data-beyond]").hidden = true;
      changed(special ?? "roll", special ? this.#condition(special) : this.#roll());
    };
    node.addEventListener("input", (event) => {
      event.stopPropagation();
      tell(event.target);
    });
    node.addEventListener("click", ({ target }) => {
      const add = target.closest("[data-add]");
      const drop = target.closest("[data-drop]");
      if (add) {
        this.#add(add.dataset.add).node.querySelector("input, select").focus();
        tell(add);
      } else if (drop) {
        const next = drop.closest("fieldset").querySelector("[data-add]");
        drop.parentNode.remove();
        next.focus();
        tell(next);
      }
    });
    this.#show({ dice: [undefined], modifiers: [] });
  }

  /** Take up a typed roll. A recipe of null is one that the pieces cannot write. */
  follow(recipe) {
    this.#find("[data-beyond]").hidden = recipe !== null;
    if (recipe) this.#show(recipe);
  }

  #show(recipe) {
    for (const list of this.node.querySelectorAll("[data-list]")) {
      const name = list.dataset.list;
      list.replaceChildren();
      for (const chosen of recipe[name]?.checks ?? recipe[name] ?? []) this.#add(name, chosen);
    }
    for (const name of ["combine", "special"]) this.#put(`[data-one=${name}]`, name, recipe[name]);
    for (const name of this.specials) {
      this.#put(`[data-special=${name}] [data-joiner]`, "joiner", recipe[name]?.joiner);
    }
  }

  #find(selector) {
    return this.node.querySelector(selector);
  }

  #put(selector, family, chosen) {
    const pick = new Pick(this.kit, family, chosen);
    this.#find(selector).replaceChildren(pick.node);
    this.#picks.set(this.#find(selector), pick);
  }

  #add(name, chosen) {
    const list = this.#find(`[data-list=${name}]`);
    const pick = new Pick(this.kit, list.dataset.family, chosen);
    const row = list.appendChild(document.createElement("div"));
    row.append(pick.node, this.#find("template").content.cloneNode(true));
    this.#picks.set(row, pick);
    return pick;
  }

  #written(selector) {
    return [...this.node.querySelectorAll(selector)].map((holder) => this.#picks.get(holder).write());
  }

  #roll() {
    const [combine, special] = this.#written("[data-one]");
    const dice = this.#written("[data-list=dice] > *").join(combine ? "," : "+");
    return [dice + combine + special, ...this.#written("[data-list=modifiers] > *")].join(" MOD");
  }

  #condition(name) {
    const [joiner] = this.#written(`[data-special=${name}] [data-joiner]`);
    return this.#written(`[data-list=${name}] > *`).join(joiner);
  }
}
