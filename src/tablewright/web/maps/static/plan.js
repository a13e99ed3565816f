// A map's plan while it is edited. Its numbers are in percent of the map's width and height.

// A corner this near to an edge of the map, or to the line of another zone's corner, goes there.
const SNAP = 1.5;
const TOUCHING = 3;

export const clamp = (n, low = 0, high = 100) => Math.min(high, Math.max(low, n));
const rounded = (n) => Math.round(n * 10) / 10;

// A zone's `id` outlasts its name, and `was` is its name at the table.
export function opened({ picture, zones, links }) {
  const idOf = (name) => zones.findIndex((zone) => zone.name === name);
  const plan = { picture, zones: zones.map((zone, id) => ({ ...zone, id, was: zone.name })) };
  plan.links = links.map((ends) => ends.map(idOf));
  if (!picture && zones.every(({ shape }) => !shape.length)) inAGrid(plan.zones);
  return plan;
}

// The rows run to and fro, so that zones which were in a line stay neighbours.
function inAGrid(zones) {
  const columns = zones.length > 3 ? Math.ceil(Math.sqrt(zones.length)) : zones.length;
  const [width, height] = [100 / columns, 100 / Math.ceil(zones.length / columns)];
  zones.forEach((zone, n) => {
    const row = Math.floor(n / columns);
    const column = row % 2 ? columns - 1 - (n % columns) : n % columns;
    zone.shape = [0.04, 0.96].map((part) => [(column + part) * width, (row + part) * height].map(rounded));
  });
}

// The arguments of `draw-map`.
export function written({ picture, zones, links }) {
  const nameOf = (id) => zones.find((zone) => zone.id === id).name;
  const listed = zones.map(({ id, name, shape, hidden, hindrances }) => {
    const to = links.filter(([from]) => from === id).map(([, other]) => nameOf(other));
    return { [name]: { shape: shape.join(" "), hidden, hindrances, links: to } };
  });
  const renamed = zones.filter(({ was, name }) => was && was !== name).map(({ was, name }) => [was, name]);
  return { plan: JSON.stringify({ picture, zones: listed }), renamed: Object.fromEntries(renamed) };
}

export function boxOf(shape) {
  return [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...shape.map((point) => point[axis]))));
}

export function cornersOf(shape) {
  if (shape.length !== 2) return shape;
  const [[left, top], [right, bottom]] = shape;
  return [shape[0], [right, top], shape[1], [left, bottom]];
}

export function middleOf(shape) {
  const [from, to] = boxOf(shape);
  return [0, 1].map((axis) => (from[axis] + to[axis]) / 2);
}

export function sizeOf(shape) {
  const [from, to] = boxOf(shape);
  return [0, 1].map((axis) => to[axis] - from[axis]);
}

export function snapped(point, zones) {
  return point.map((n, axis) => {
    const lines = [0, 100, ...zones.flatMap(({ shape }) => shape.map((corner) => corner[axis]))];
    return lines.find((line) => Math.abs(line - n) <= SNAP) ?? rounded(clamp(n));
  });
}

// As far as the map's edges allow.
export function shifted(shape, by) {
  const [from, to] = boxOf(shape);
  const step = by.map((n, axis) => clamp(n, -from[axis], 100 - to[axis]));
  return shape.map((point) => point.map((n, axis) => rounded(n + step[axis])));
}

// Its top left corner stays.
export function stretched(shape, by) {
  const [from] = boxOf(shape);
  const scale = sizeOf(shape).map((size, axis) => clamp(size + by[axis], 2, 100 - from[axis]) / size);
  return shape.map((point) => point.map((n, axis) => rounded(from[axis] + (n - from[axis]) * scale[axis])));
}

export function withCorner(shape, index, point) {
  if (shape.length === 2) return [cornersOf(shape)[(index + 2) % 4], point];
  return shape.map((corner, n) => (n === index ? point : corner));
}

// Along each axis. It is below nought where they overlap.
function gaps(one, other) {
  const [[from, to], [otherFrom, otherTo]] = [one, other].map(boxOf);
  return [0, 1].map((axis) => Math.max(from[axis] - otherTo[axis], otherFrom[axis] - to[axis]));
}

// Those that share a stretch of border with a shape, or failing that, the nearest.
export function neighboursOf(shape, zones) {
  const placed = zones.filter((zone) => zone.shape.length).map((zone) => [zone, gaps(shape, zone.shape)]);
  const touching = placed.filter(([, gap]) => Math.max(...gap) <= TOUCHING && Math.min(...gap) < -TOUCHING);
  const distance = ([, gap]) => Math.hypot(...gap.map((n) => Math.max(n, 0)));
  const nearest = placed.sort((one, other) => distance(one) - distance(other)).slice(0, 1);
  return (touching.length ? touching : nearest).map(([zone]) => zone);
}

// For a zone that is added with no drag.
export function freePlace(zones) {
  const places = Array.from({ length: 12 }, (_, n) => [(n % 4) * 25, Math.floor(n / 4) * 33]);
  const shapes = places.map(([x, y]) => [1, 24].map((n, end) => [x + n, y + (end ? 32 : 1)]));
  const isFree = (shape) =>
    zones.every((zone) => !zone.shape.length || Math.max(...gaps(shape, zone.shape)) >= 0);
  return shapes.find(isFree) ?? shifted(shapes[5], [12, 0]);
}

export const isLinked = ({ links }, ...ids) => links.some((link) => ids.every((id) => link.includes(id)));

export function toggleLink(plan, ...ids) {
  const others = plan.links.filter((link) => !ids.every((id) => link.includes(id)));
  plan.links = others.length < plan.links.length ? others : [...others, ids];
}
