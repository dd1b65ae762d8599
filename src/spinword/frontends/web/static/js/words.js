// How money and segments are written.

import { _, figures, ngettext, translate } from "./language.js";
import { forPoints } from "./scenes.js";

/** @import {Rules, Scene, Wedge} from "./scenes.js" */

export const COLOURS = ["red", "yellow", "blue", "green", "purple", "orange"];
const MOST_COUNTED = 99; // a crowd's game with more puzzles is meant to have no end
const SATS_PER_MBTC = 100_000;

/** @param {number} seat */
export const colourName = (seat) =>
  [_("red"), _("yellow"), _("blue"), _("green"), _("purple"), _("orange")][seat];

/** @param {number} count */
const sats = (count) => ngettext("%(num)s sat", "%(num)s sats", count);

/** @param {number} count */
export const points = (count) => ngettext("%(num)s point", "%(num)s points", count);

/** @param {number} count */
export const players = (count) => ngettext("%(num)s player", "%(num)s players", count);

/** @param {number} seconds */
export const minutes = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * The units of the built-in rule sets are words, and so have plurals.
 * @param {Rules} rules
 * @param {number} amount
 */
export function money({ money: { prefix, suffix } }, amount) {
  if (suffix === " sats") return prefix + sats(amount);
  return prefix + (suffix === " points" ? points(amount) : figures(amount) + suffix);
}

/**
 * @param {Rules} rules
 * @param {number} amount in satoshis, unless the game is for points
 */
export function prize(rules, amount) {
  if (forPoints(rules)) return money(rules, amount);
  return rules.prizes.unit === "sats" ? sats(amount) : `${figures(amount / SATS_PER_MBTC)} mBTC`;
}

/**
 * @param {Scene} scene
 * @param {Wedge} wedge
 */
export const lookOf = ({ wedges }, wedge) => wedges.find(({ name }) => name === wedge);

/**
 * @param {Scene} scene
 * @param {Wedge} wedge
 */
export const wedgeName = (scene, wedge) =>
  translate(lookOf(scene, wedge)?.label ?? "") || money(scene.rules, Number(wedge));

/** @param {Scene} scene the wedge that has taken over the round, if any */
export const modeOf = ({ wedges, view }) => wedges.find(({ mode }) => mode && view[mode]);

/**
 * The segment's name as it is billed, before a Final Spin can change it.
 * @param {Scene} scene
 * @returns {{title: string, note: string, art: string}}
 */
export function billing({ rules, view, envelopes }) {
  const segment = rules.segments[view.segment];
  const stopped = view.stage === "abandoned" && segment?.kind === "crowd"; // as an endless one ends
  const { round: number } = view;
  const stake = (/** @type {string} */ amount) => _("for %(amount)s", { amount });
  switch (stopped ? "over" : view.stage) {
    case "sign-up":
      return { title: _("Take a podium"), note: "", art: "wheel" };
    case "toss-up":
      return { title: _("Toss-up"), note: stake(money(rules, segment.prize)), art: "bolt" };
    case "tiebreak":
      return { title: _("Tiebreak"), note: _("for the game"), art: "bolt" };
    case "round": {
      if (segment.kind === "crowd") {
        const title =
          segment.puzzles > MOST_COUNTED
            ? _("Puzzle %(number)s", { number })
            : _("Puzzle %(number)s of %(total)s", { number, total: segment.puzzles });
        return { title, note: _("Everyone plays"), art: "wheel" };
      }
      const top = _("%(amount)s on the wheel", {
        amount: money(rules, segment.top * segment.multiplier),
      });
      const note = segment.kind === "speed-up" ? _("The speed-up") : top;
      return { title: _("Round %(number)s", { number }), note, art: "wheel" };
    }
    case "bonus": {
      const note = envelopes.length ? _("for the envelope") : stake(prize(rules, segment.prize));
      return { title: _("Bonus round"), note, art: "star" };
    }
    case "over":
      return { title: _("That's our show"), note: "", art: "trophy" };
    default:
      return { title: _("Game abandoned"), note: "", art: "wheel" };
  }
}

/** @param {Scene} scene */
export function heading(scene) {
  const { view } = scene;
  const { title } = billing(scene);
  if (view.question === "deal") return _("Next: %(title)s", { title });
  if (view.stage !== "round") return title;
  if (view.final) return _("Final Spin");
  const mode = modeOf(scene);
  if (mode) return `${title} · ${translate(mode.label)}`;
  return view.speed_up ? `${title} · ${_("Speed-up")}` : title;
}
