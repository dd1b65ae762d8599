// Checks a game's record in the browser: the commitment, the events' hash and every draw, as
// docs/fairness.md specifies them. The money and the turns are left to `spinword verify`.

import { _, ngettext } from "./js/language.js";
import { BY, compare, Mismatch } from "./js/proof/compare.js";
import { Draws } from "./js/proof/draws.js";
import { inFormat2 } from "./js/proof/format.js";
import { canonical, hex, sha256, utf8 } from "./js/proof/hashes.js";

/** @typedef {Record<string, any>} Fields */
/** @import {Seen} from "./js/seen.js" */

const NO_CRYPTO = _(
  "This browser checks records only on https or localhost. Download the record and run: spinword verify FILE",
);
/** @type {Record<string, (count: number) => string>} */
const COUNTED = {
  spin: (count) => ngettext("%(num)s spin", "%(num)s spins", count),
  tile: (count) => ngettext("%(num)s tile", "%(num)s tiles", count),
  "Final Spin roll": (count) =>
    ngettext("%(num)s Final Spin roll", "%(num)s Final Spin rolls", count),
  gamble: (count) => ngettext("%(num)s gamble", "%(num)s gambles", count),
  lot: (count) => ngettext("%(num)s lot", "%(num)s lots", count),
  envelope: (count) => ngettext("%(num)s envelope", "%(num)s envelopes", count),
  vote: (count) => ngettext("%(num)s vote", "%(num)s votes", count),
  "raffled seat": (count) => ngettext("%(num)s raffled seat", "%(num)s raffled seats", count),
};

/**
 * Yields a line for each thing that holds, and throws at the first that does not.
 * @param {Fields} record
 */
async function* findings(record) {
  if (record.format !== 1) compare(record, { format: 2 }, BY.page);
  const newer = record.events.some(inFormat2);
  compare(record, { format: newer ? 2 : 1 }, BY.events);
  if (!/^[0-9a-f]{64}$/.test(record.seed)) throw new Mismatch(_("the seed is not 64 hex digits"));
  const seed = Uint8Array.from(record.seed.match(/../g), (pair) => Number.parseInt(`${pair}`, 16));
  const commitment = hex(await sha256(seed));
  const [first] = record.events;
  compare(record, { commitment });
  compare(first, { type: "announced", commitment });
  compare(record, { game: first.number }, BY.first);
  yield _("The seed matches the commitment %(commitment)s.", { commitment });

  const draws = new Draws(seed, first.rules);
  let before = {};
  for (const [place, event] of record.events.entries()) {
    try {
      compare(event, { n: place + 1 }, BY.counting);
      await draws.follow(event, before);
    } catch (error) {
      throw error instanceof Mismatch
        ? new Mismatch(
            _("at event %(number)s, %(fault)s", { number: place + 1, fault: error.message }),
          )
        : error;
    }
    before = event;
  }
  if (!["finished", "abandoned"].includes(record.events.at(-1).type)) {
    throw new Mismatch(_("the record stops before the game ends"));
  }
  const counted = Object.entries(draws.counts)
    .filter(([, count]) => count)
    .map(([name, count]) => COUNTED[name](count));
  yield counted.length
    ? _("Every draw follows from the seed: %(draws)s.", { draws: counted.join(", ") })
    : _("Every draw follows from the seed: there were none.");

  const hash = hex(await sha256(utf8(canonical(record.events))));
  compare(record, { events_hash: hash }, BY.events);
  yield ngettext(
    "The %(num)s event has the hash %(hash)s.",
    "The %(num)s events have the hash %(hash)s.",
    record.events.length,
    { hash },
  );
}

/**
 * Anyone can write a record that agrees with itself. Only what this browser kept ties it to a game.
 * Yields a line for each thing that holds, and adds to `missing` what could not be compared.
 * @param {Fields} record
 * @param {Seen | undefined} seen
 * @param {string[]} missing
 */
function* comparisons(record, seen, missing) {
  if (!seen) {
    missing.push(_("that this is the game that was played: this browser did not see it"));
    return;
  }
  compare(record, { game: seen.game, commitment: seen.commitment }, BY.browser);
  if (seen.early) yield _("This browser saw that commitment before the first puzzle.");
  else missing.push(_("that the commitment came before the draws: this browser came in later"));
  if (seen.events_hash) {
    compare(record, { events_hash: seen.events_hash }, BY.browser);
    yield _("This browser was told that hash in the room.");
  } else missing.push(_("that these are the events that were played: this browser missed the end"));
  if (!seen.phrase) return;
  /** @param {Fields} event */
  const ours = ({ type, phrase }) => type === "phrase-added" && phrase === seen.phrase;
  if (record.events.some(ours))
    yield _("This browser's own random phrase is mixed into the draws.");
  else
    missing.push(
      _(
        "that the host did not choose the seed: this browser's phrase came too late, or was left out",
      ),
    );
}

/**
 * Never rejects. The lines are plain text, to be shown as text. `ok` says that nothing is wrong,
 * and `witnessed` that the record is also the one of a game that this browser saw through.
 * @param {unknown} record a game's record, as JSON.parse gives it
 * @param {Seen} [seen]
 * @returns {Promise<{ok: boolean, witnessed: boolean, lines: string[], unchecked: string[]}>}
 */
export async function checkRecord(record, seen) {
  const failed = { ok: false, witnessed: false, unchecked: [] };
  if (!globalThis.crypto?.subtle) return { ...failed, lines: [NO_CRYPTO] };
  const fields = /** @type {Fields} */ (record);
  const lines = [];
  /** @type {string[]} */ const missing = [];
  try {
    for await (const line of findings(fields)) lines.push(line);
    for (const line of comparisons(fields, seen, missing)) lines.push(line);
  } catch (error) {
    const why =
      error instanceof Mismatch ? error.message : _("it is not shaped like a game's record");
    return {
      ...failed,
      lines: [...lines, _("This record does not check out: %(fault)s.", { fault: why })],
    };
  }
  const unchecked = [...missing];
  if (!seen?.phrase)
    unchecked.push(_("that the host did not choose the seed: this browser added no phrase"));
  if (fields.events.some((/** @type {Fields} */ { type }) => type === "voted")) {
    unchecked.push(_("the counts of the votes and the crowd's points, which are the host's word"));
  }
  unchecked.push(_("the money and the turns, which spinword verify checks, or the players' names"));
  return { ok: true, witnessed: !missing.length, lines, unchecked };
}
