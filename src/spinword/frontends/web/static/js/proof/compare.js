// Holding what a record says against what it should say.

import { _, woven } from "../language.js";
import { canonical } from "./hashes.js";

/** @typedef {Record<string, any>} Fields */

export const BY = {
  seed: _("the record says %(field)s %(said)s, but the seed gives %(value)s"),
  rules: _("the record says %(field)s %(said)s, but the rules give %(value)s"),
  page: _("the record says %(field)s %(said)s, but this page reads 1 or %(value)s"),
  events: _("the record says %(field)s %(said)s, but its events give %(value)s"),
  first: _("the record says %(field)s %(said)s, but its first event has %(value)s"),
  counting: _("the record says %(field)s %(said)s, but counting gives %(value)s"),
  browser: _("the record says %(field)s %(said)s, but this browser was told %(value)s"),
};

export class Mismatch extends Error {}

/**
 * @param {Fields} event
 * @param {Fields} expected
 */
export function compare(event, expected, source = BY.seed) {
  /** @param {unknown} value */
  const shown = (value) => (JSON.stringify(value) ?? "nothing").replace(/[^ -~]/gu, "?");
  for (const [field, value] of Object.entries(expected)) {
    if (canonical(event?.[field]) === canonical(value)) continue;
    const said = shown(event?.[field]).slice(0, 80);
    throw new Mismatch(woven(source, { field, said, value: shown(value) }).join(""));
  }
}
