// Everything but a contestant's moves: a seat, the queue, a rematch and the creator's controls.

import { find, write } from "../dom.js";
import { Gatherings } from "../gatherings/controls.js";
import { _ } from "../language.js";
import { wireRenaming } from "../rooms/api.js";
import { Roster } from "../rooms/roster.js";
import { forPoints, hasEnded } from "../scenes.js";

/** @import {Fields, Scene} from "../scenes.js" */

export class Seating {
  /** @type {Fields | null} */ hello = null;
  /** @type {Fields | null} */ you = null;
  /** @type {Scene | null} */ scene = null;
  #lastGame = 0;
  #wallet = "";

  /**
   * @param {string} code
   * @param {(request: Record<string, string>) => boolean} send
   */
  constructor(code, send) {
    this.code = code;
    this.roster = new Roster(code, () => this.draw());
    wireRenaming(code);
    find("#just-us").addEventListener("click", () => this.roster.ask("start", "none"));
    this.gatherings = new Gatherings(code, send, () => this.draw());
  }

  /** Yours or your team's, in the game on the stage, even if it has ended; -1 for a watcher. */
  get seat() {
    const { panels } = this.gatherings;
    const team =
      panels.sides?.game === this.scene?.view.game ? panels.teamOf(this.you?.player) : -1;
    if (team >= 0 && !this.scene?.view.seats[team]?.computer) return team;
    return this.scene?.view.seats.findIndex(({ player }) => player === this.you?.player) ?? -1;
  }

  /** The templates name, in `data-when`, the conditions under which each control is offered. */
  #conditions() {
    const view = this.scene?.view;
    const live = Boolean(view && !hasEnded(view));
    const signUp = view?.stage === "sign-up";
    const beside = this.gatherings.conditions();
    const picking = signUp && beside.teams;
    const crowd = live && this.scene?.rules.seats === 0;
    const seated = live && this.seat >= 0 && !picking;
    const away = seated && Boolean(view?.seats[this.seat].away);
    const queued = !seated && Boolean(this.you?.queued);
    const playable = Boolean(this.hello?.playable);
    const hosted = Boolean(view?.phones);
    const anyoneOpens = !this.hello?.operators_start && !hosted;
    const mayOpen = live || beside.tournament || beside.choosing || anyoneOpens;
    const placed = seated || (live && beside.member) || (queued && (live || beside.choosing));
    const open = beside.tournament ? beside.entering && !beside.entered : !crowd;
    const owed = Boolean(this.you?.owed || view?.owed[this.seat]);
    return {
      ...beside,
      live,
      "sign-up": signUp && !picking,
      picking,
      contested: live && !signUp && !crowd,
      idle: playable && mayOpen && !live && !beside.tournament && !beside.choosing,
      news: beside.noticed && !seated,
      seated,
      away,
      queued,
      named: Boolean(this.you),
      erasable: Boolean(this.you || this.hello?.erasable),
      prizes: Boolean(this.hello?.prizes),
      points: Boolean(this.scene && forPoints(this.scene.rules)),
      computers: !this.hello?.no_computers,
      wallet: !this.you || Boolean(this.you.wallet), // a watcher is not told whether they have one
      "needs-wallet": owed && !this.you?.wallet && (!seated || signUp),
      owner: this.roster.runs ?? Boolean(this.you?.owner),
      invited: Boolean(this.you?.verified),
      company: (view?.seats.length ?? 0) > 1,
      paused: view?.hold === "paused",
      hosted,
      "no-phones": view?.phones === "off",
      "clue-held": live && !signUp && this.scene?.rules.clues === "on-request" && !view?.clue,
      playable,
      welcome: playable && mayOpen && open && !placed,
      closed: playable && !mayOpen,
      replay: this.#lastGame > 0 && (!live || signUp) && !picking && !beside.tournament,
    };
  }

  draw() {
    const view = this.scene?.view;
    if (view && hasEnded(view)) this.#lastGame = view.game;
    /** @type {Record<string, boolean>} */ const holds = this.#conditions();
    if (this.you && holds.seated) this.you.queued = 0;
    for (const control of document.querySelectorAll("[data-when]")) {
      const wanted = control.getAttribute("data-when")?.split(" ") ?? [];
      const met = wanted.every((name) => (name[0] === "!" ? !holds[name.slice(1)] : holds[name]));
      control.toggleAttribute("hidden", !met);
    }
    this.#showWallet(this.you?.wallet ?? "");
    write(find("#sit"), this.#invitation(holds));
    for (const place of ["#place", "#place-between"]) write(find(place), String(this.you?.queued));
    find("#replay").setAttribute("href", `/rooms/${this.code}/games/${this.#lastGame}`);
    find("#rename input").setAttribute("placeholder", this.you?.name ?? "");
    this.roster.draw(this.scene);
    this.gatherings.draw();
  }

  /** @param {string} saved only a change is shown, so that nobody's typing is overwritten */
  #showWallet(saved) {
    if (saved === this.#wallet) return;
    this.#wallet = saved;
    for (const form of ["#wallet", "#claim"]) find(`${form} input`, HTMLInputElement).value = saved;
  }

  /** @param {Record<string, boolean>} holds */
  #invitation(holds) {
    if (holds.teams && holds.live) return _("Join the smallest team");
    if (holds.tournament) return _("Enter the tournament");
    if (holds.choosing) return holds.raffle ? _("Enter the raffle") : _("Join the queue");
    if (holds["sign-up"]) return _("Take a podium");
    if (holds.live) return _("Join the next game");
    return this.seat >= 0 ? _("Play again") : _("Open a game");
  }

  /** The same rules and people again, or the same computers for someone who played alone. */
  rematch() {
    if (!this.scene || !hasEnded(this.scene.view) || this.seat < 0) return [];
    const { rules, view } = this.scene;
    const { teams, tournament } = this.gatherings.conditions();
    if (tournament) return [];
    if (teams) return [{ do: "wheel", with: `teams ${rules.name}` }];
    const levels = view.seats.flatMap(({ computer }) => computer ?? []);
    const alone =
      !this.hello?.prizes && levels.length > 0 && levels.length === view.seats.length - 1;
    const start = { do: "start", with: levels.join(" ") };
    return [
      { do: "wheel", with: this.hello?.prizes ? rules.name : `${rules.name} again` },
      ...(alone ? [start] : []),
    ];
  }
}
