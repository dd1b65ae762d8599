// The teams, the queue and the tournament, as the host last told them.

import { html, write } from "../dom.js";
import { _, woven } from "../language.js";
import { minutes } from "../words.js";

/** @import {Fields} from "../scenes.js" */
/** @typedef {{player: string, name: string}} Named */
/** @typedef {{name: string, members: Named[], up: string}} Team */
/** @typedef {{called: Named[], deadline: number | null}} Calling */
/** @typedef {Calling & {size: number, next: Named[], closed: boolean, raffle: boolean}} Queue */
/** @typedef {Named & {total: number | null, outcome: string}} Entrant */
/** @typedef {{entrants: Entrant[], game: number, state: string}} Heat */
/**
 * @typedef {object} Draw
 * @property {string} rules
 * @property {string} state
 * @property {Named[]} entrants
 * @property {Heat[][]} rounds
 * @property {number[]} heats_to_come
 * @property {Named | null} champion
 */
/** @typedef {Calling & Draw} Tournament */

const KINDS = ["hello", "game", "teams", "queue", "tournament"];

/**
 * @param {Named[]} people
 * @param {string | undefined} player
 */
export const indexOf = (people, player) => people.findIndex((each) => each.player === player);

export class Panels {
  /** @type {{game: number, teams: Team[]} | null} */ sides = null;
  /** @type {Queue | null} */ queue = null;
  /** @type {Tournament | null} */ tournament = null;

  /**
   * @param {Fields} frame
   * @returns {boolean} whether it may have changed any
   */
  take(frame) {
    const { type } = frame;
    if (type === "hello") Object.assign(this, { sides: null, queue: null, tournament: null });
    else if (type === "game" && frame.number !== this.sides?.game) this.sides = null;
    else if (type === "teams") Object.assign(this, { sides: frame });
    else if (type === "queue" || type === "tournament") Object.assign(this, { [type]: frame });
    return KINDS.includes(type);
  }

  get teams() {
    return this.sides?.teams ?? [];
  }

  /** The tournament, unless it has ended. */
  get contest() {
    return ["over", "cancelled"].includes(this.tournament?.state ?? "") ? null : this.tournament;
  }

  /** @param {string | undefined} player */
  teamOf(player) {
    return this.teams.findIndex(({ members }) => indexOf(members, player) >= 0);
  }
}

/** @param {Named[]} people each kept apart, since a name can run from right to left */
export const names = (people) =>
  people.flatMap(({ name }, index) => [index ? ", " : "", html("bdi", {}, name)]);

/** @param {Named} champion */
export const crowned = (champion) =>
  woven(_("%(name)s is the champion!"), { name: names([champion]) });

/**
 * @param {Node | string} time
 * @param {Named[]} called
 */
export const rollCall = (time, called) =>
  woven(_("%(time)s to say you’re here: %(names)s"), { time, names: names(called) });

/**
 * It keeps its own time for as long as it is on the page.
 * @param {number} deadline
 * @param {() => number} now
 */
export function countdown(deadline, now) {
  const timer = html("b", { role: "timer" });
  const tick = () => {
    const ms = Math.max(deadline - now(), 0);
    write(timer, minutes(Math.ceil(ms / 1000)));
    if (ms) setTimeout(() => timer.isConnected && tick(), (ms % 1000) + 5);
  };
  tick();
  return timer;
}
