// The editor of a map. Nothing leaves the page until its form is sent, so players never see a draft.

import { choose, picturesIn, upload } from "../pictures/upload.js";
import { paint } from "./canvas.js";
import * as plans from "./plan.js";

const root = document.getElementById("live").dataset.root;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// In percent. Anything smaller was a tap, or a slip.
const LEAST = 2;
// The steps of each editor that was closed unsaved, so that a stray Escape loses nothing.
const drafts = new Map();

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const isLargeEnough = (shape) => Math.min(...plans.sizeOf(shape)) >= LEAST;

export const edit = (form) => new Editor(form);

class Editor {
  tool = "box";
  sketch = [];

  constructor(form) {
    this.form = form;
    this.svg = this.part(".canvas > svg");
    const key = `${form.getAttribute("action")} ${form.dataset.was}`;
    this.steps = drafts.get(key) ?? [JSON.stringify(plans.opened(JSON.parse(form.dataset.plan)))];
    drafts.set(key, this.steps);
    this.plan = JSON.parse(this.steps.at(-1));
    // A form is reset once it has gone through.
    form.addEventListener("reset", () => drafts.delete(key));
    for (const type of ["click", "input", "change", "keydown"]) {
      form.addEventListener(type, (event) => this[type](event));
    }
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      this.svg.addEventListener(type, (event) => event.isPrimary && this[type](event));
    }
    for (const type of ["paste", "drop"]) {
      form.closest("dialog").addEventListener(type, (event) => {
        const [file] = picturesIn(event);
        if (!file) return;
        event.preventDefault();
        this.addPicture(file);
      });
    }
    this.part(".canvas > img").onload = ({ target }) => {
      target.parentNode.style.setProperty("--ratio", target.naturalWidth / target.naturalHeight);
    };
    this.show();
  }

  part = (selector) => this.form.querySelector(selector);

  get chosen() {
    return this.plan.zones.find((zone) => zone.id === this.chosenId);
  }

  get others() {
    return this.plan.zones.filter((zone) => zone.id !== this.chosenId);
  }

  // Ends one step that Undo can take back.
  commit() {
    const now = JSON.stringify(this.plan);
    if (now !== this.steps.at(-1)) this.steps.push(now);
    this.show();
  }

  paint() {
    const sketch = this.tool === "box" ? plans.cornersOf(this.sketch) : this.sketch;
    paint(this.svg, this.plan, this.chosen, sketch, this.tool === "box");
  }

  show() {
    const { form, plan, chosen } = this;
    this.paint();
    const args = JSON.stringify({ ...plans.written(plan), was: form.dataset.was });
    for (const input of form.closest("dialog").querySelectorAll("[name=_args]")) {
      if (input.form.matches(".map-editor, .save-as-card")) input.value = args;
    }
    for (const each of form.querySelectorAll("[data-tool]"))
      each.ariaPressed = each.dataset.tool === this.tool;
    for (const each of form.querySelectorAll("[data-help]")) each.hidden = each.dataset.help !== this.tool;
    this.part("[data-act=undo]").disabled = this.steps.length < 2 && !this.sketch.length;
    this.part("[data-act=add]").disabled = this.isFull;
    this.showPicture();
    this.list("[data-zones]", plan.zones, "choose", (zone) => zone === chosen);
    this.part(".chosen").hidden = !chosen;
    if (!this.typing) this.part("[data-field=name]").setCustomValidity("");
    if (!chosen) return;
    this.list("[data-links]", this.others, "link", ({ id }) => plans.isLinked(plan, id, chosen.id));
    this.part("[data-links]").parentNode.hidden = !this.others.length;
    this.part("[data-shapeless]").hidden = chosen.shape.length > 0;
    this.part("[data-act=start]").hidden =
      chosen.hidden || chosen === plan.zones.find((zone) => !zone.hidden);
    for (const input of form.querySelectorAll("[data-field]")) {
      if (input === this.typing) continue;
      input[input.type === "checkbox" ? "checked" : "value"] = chosen[input.dataset.field];
    }
  }

  showPicture() {
    const { picture } = this.plan;
    const image = this.part(".canvas > img");
    this.part("[data-picture]").value = picture ?? "";
    image.hidden = !picture;
    const address = `${root}/pictures/${picture}/screen`;
    if (picture && image.getAttribute("src") !== address) image.src = address;
  }

  // A button that is there already is kept, with its focus and any press that is under way.
  list(selector, zones, act, isOn) {
    const box = this.part(selector);
    while (box.children.length > zones.length) box.lastChild.remove();
    zones.forEach((zone, n) => {
      const button = box.children[n] ?? box.appendChild(make("button", { type: "button" }));
      if (button.textContent !== zone.name) button.textContent = zone.name;
      Object.assign(button, { ariaPressed: isOn(zone), className: zone.hidden ? "chip unseen" : "chip" });
      Object.assign(button.dataset, { act, id: zone.id });
    });
  }

  get isFull() {
    return this.plan.zones.length >= Number(this.form.dataset.mostZones);
  }

  namesake(name, zones) {
    const tidy = name.trim().replace(/\s+/g, " ");
    return zones.find((zone) => !zone.name.localeCompare(tidy, undefined, { sensitivity: "base" }));
  }

  place(shape) {
    const { plan, chosen } = this;
    if (chosen && !chosen.shape.length) {
      chosen.shape = shape;
    } else if (!this.isFull) {
      const named = (n) => this.form.dataset.newZone.replace("#", n);
      let n = plan.zones.length + 1;
      while (this.namesake(named(n), plan.zones)) n++;
      const id = Math.max(-1, ...plan.zones.map((zone) => zone.id)) + 1;
      for (const neighbour of plans.neighboursOf(shape, plan.zones)) plans.toggleLink(plan, neighbour.id, id);
      plan.zones.push({ id, name: named(n), shape, hidden: false, hindrances: 0 });
      this.chosenId = id;
      // A phone's keyboard would cover the map.
      if (matchMedia("(pointer: fine)").matches) setTimeout(() => this.part("[data-field=name]").select());
    }
  }

  async addPicture(file) {
    const answer = this.part(".answer");
    try {
      const { id, name } = await upload(file);
      this.part("[data-picture]").add(new Option(name, id));
      this.plan.picture = id;
      answer.replaceChildren();
      this.commit();
    } catch ({ message }) {
      answer.replaceChildren(make("div", { className: "refusal", role: "alert", textContent: message }));
    }
  }

  acts = {
    choose: (id) => {
      this.chosenId = id;
    },
    link: (id) => plans.toggleLink(this.plan, this.chosenId, id),
    add: () => {
      this.chosenId = undefined;
      this.place(plans.freePlace(this.plan.zones));
    },
    start: () => {
      this.plan.zones = [this.chosen, ...this.others];
    },
    remove: () => {
      this.plan.zones = this.others;
      this.plan.links = this.plan.links.filter((ends) => !ends.includes(this.chosenId));
      this.part("[data-act=undo]").focus();
    },
    undo: () => {
      if (this.sketch.pop()) return;
      this.steps.pop();
      this.plan = JSON.parse(this.steps.at(-1));
    },
    upload: async () => (await choose()).map((file) => this.addPicture(file)),
  };

  click({ target }) {
    const { tool, act, id } = target.closest("button")?.dataset ?? {};
    if (!(tool || act)) return;
    if (tool)
      Object.assign(this, { tool, sketch: [], chosenId: tool === "link" ? undefined : this.chosenId });
    else this.acts[act](Number(id));
    this.commit();
  }

  input({ target }) {
    const { field } = target.dataset;
    if (field === "name") {
      const taken = this.namesake(target.value, this.others);
      target.setCustomValidity(taken ? this.form.dataset.taken.replace("#", () => taken.name) : "");
      if (taken) target.reportValidity();
      else if (target.value.trim()) this.chosen.name = target.value.trim().replace(/\s+/g, " ");
    } else if (field === "hindrances") {
      this.chosen.hindrances = plans.clamp(Math.trunc(target.value) || 0, 0, 99);
    } else if (field === "hidden") {
      this.chosen.hidden = target.checked;
    } else {
      this.plan.picture = target.value || null;
    }
    this.typing = target;
    this.show();
    this.typing = null;
  }

  change({ target }) {
    this.typing = target.validity.valid ? null : target;
    this.commit();
    this.typing = null;
  }

  keydown(event) {
    const { key, target, shiftKey } = event;
    if (key === "Escape" && this.sketch.length) {
      this.sketch = [];
    } else if (key in ARROWS && target.dataset.act === "choose") {
      this.chosenId = Number(target.dataset.id);
      const { chosen, others } = this;
      const change = shiftKey ? plans.stretched : plans.shifted;
      chosen.shape = chosen.shape.length ? change(chosen.shape, ARROWS[key]) : plans.freePlace(others);
    } else {
      return;
    }
    event.preventDefault();
    this.commit();
  }

  pointAt({ clientX, clientY }) {
    const { x, y, width, height } = this.svg.getBoundingClientRect();
    return [((clientX - x) / width) * 100, ((clientY - y) / height) * 100];
  }

  pointerdown(event) {
    if (event.button) return;
    // What was being typed belongs to the zone that was chosen until now.
    const { id, corner } = event.target.dataset;
    if (document.activeElement.matches("input")) document.activeElement.blur();
    const from = this.pointAt(event);
    // A finger's events stay with the element that it came down on, which the next painting replaces.
    this.svg.setPointerCapture(event.pointerId);
    if (this.tool === "trace") return this.trace(from, corner);
    if (this.tool === "link") return this.link(id && Number(id));
    const placing = this.chosen?.shape.length === 0;
    if (!(corner || placing)) this.chosenId = id && Number(id);
    this.drag = { from, corner, shape: placing ? undefined : this.chosen?.shape };
    this.show();
  }

  pointermove(event) {
    if (!this.drag) return;
    const { from, corner, shape } = this.drag;
    const [to, others] = [this.pointAt(event), this.others];
    const by = to.map((n, axis) => n - from[axis]);
    this.drag.begun ||= Math.hypot(...by) >= LEAST;
    if (!this.drag.begun) return;
    if (!shape) {
      this.sketch = [from, to].map((point) => plans.snapped(point, others));
    } else if (corner) {
      const changed = plans.withCorner(shape, Number(corner), plans.snapped(to, others));
      if (isLargeEnough(changed)) this.chosen.shape = changed;
    } else {
      this.chosen.shape = plans.shifted(shape, by);
    }
    this.paint();
  }

  pointerup() {
    if (this.drag && this.sketch.length && isLargeEnough(this.sketch)) this.place(plans.boxOf(this.sketch));
    this.pointercancel();
  }

  pointercancel() {
    if (!this.drag) return;
    Object.assign(this, { drag: null, sketch: [] });
    this.commit();
  }

  trace(point, corner) {
    if (!corner) this.sketch.push(plans.snapped(point, this.plan.zones));
    const closed = corner || this.sketch.length >= Number(this.form.dataset.mostCorners);
    if (closed && this.sketch.length > 2 && isLargeEnough(this.sketch)) {
      this.place(this.sketch);
      Object.assign(this, { sketch: [], tool: "box" });
    }
    this.commit();
  }

  link(id) {
    const both = id !== undefined && this.chosen && id !== this.chosenId;
    if (both) plans.toggleLink(this.plan, this.chosenId, id);
    this.chosenId = both || id === this.chosenId ? undefined : id;
    this.commit();
  }
}
