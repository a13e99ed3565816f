// Drawing a plan on the editor's canvas.

import { cornersOf, middleOf, sizeOf } from "./plan.js";

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const at = ([x, y], prefix = "", suffix = "") => ({
  [`${prefix}x${suffix}`]: `${x}%`,
  [`${prefix}y${suffix}`]: `${y}%`,
});
const area = (zone) => sizeOf(zone.shape).reduce((width, height) => width * height);

// In pixels, about the width of a letter.
const LETTER = 8;

function shortened({ name, shape }, width) {
  const [letters, most] = [[...name], Math.max(7, (sizeOf(shape)[0] * width) / 100 / LETTER)];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}

// `sketch` holds the corners of a zone that is still being drawn.
export function paint(svg, { zones, links }, chosen, sketch, handles) {
  const placed = zones.filter((zone) => zone.shape.length).sort((one, other) => area(other) - area(one));
  const middles = new Map(placed.map((zone) => [zone.id, middleOf(zone.shape)]));
  const outlines = placed.map((zone) =>
    shape("polygon", {
      points: cornersOf(zone.shape).join(" "),
      "data-id": zone.id,
      class: `${zone.hidden ? "fog" : ""} ${zone === chosen ? "current" : ""}`,
    }),
  );
  const lines = links
    .filter((ends) => ends.every((id) => middles.has(id)))
    .map(([one, other]) =>
      shape("line", { ...at(middles.get(one), "", 1), ...at(middles.get(other), "", 2) }),
    );
  const corners = sketch.length ? sketch : handles && chosen ? cornersOf(chosen.shape) : [];
  svg.replaceChildren(
    shape(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      ...outlines,
      shape("polygon", { points: sketch.join(" "), class: "current sketch" }),
    ),
    ...lines,
    ...placed.map((zone) => shape("text", at(middles.get(zone.id)), shortened(zone, svg.clientWidth))),
    ...corners.map((point, n) => shape("circle", { ...at(point, "c"), r: 7, "data-corner": n })),
  );
}
