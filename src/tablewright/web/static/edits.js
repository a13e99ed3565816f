// An edit form sends only what was edited, with what each of those values was when the form was opened.

import { touchedIn } from "./morph.js";

// A list is typed as lines or rows, whose controls go together.
const LISTED = /^_(?:lines|names|values)\./;
const fieldOf = (name) => name.replace(LISTED, "").split(".")[0];
const unitOf = (name) => (LISTED.test(name) ? fieldOf(name) : name);

// `entries` are the form's names and values, and `extra` is what the pressed button adds to them.
export function onlyEdits(form, entries, extra) {
  const opened = entries.find(([name]) => name === "_was");
  if (!opened) return entries;
  const all = JSON.parse(opened[1]);
  const pressed = Object.keys({ ...extra, ...JSON.parse(extra._with ?? "{}") });
  const edited = new Set([...touchedIn(form), ...pressed].map(unitOf));
  const was = {};
  for (const unit of edited) {
    const field = fieldOf(unit);
    if (!Object.hasOwn(all, field)) continue;
    const key = unit.slice(field.length + 1);
    if (key && !edited.has(field)) was[field] = { ...was[field], [key]: all[field][key] };
    else was[field] = all[field];
  }
  const sends = (name) => !Object.hasOwn(all, fieldOf(name)) || edited.has(unitOf(name));
  const kept = entries.filter(([name, value]) => name !== "_was" && sends(name === "_clears" ? value : name));
  return [...kept, ["_was", JSON.stringify(was)]];
}
