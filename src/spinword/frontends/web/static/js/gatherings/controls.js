// A player's side of teams, the queue and a tournament. Their buttons are in room/gatherings.html.

import { offerSides } from "../controls/sides.js";
import { find, onSubmit } from "../dom.js";
import { onFrame } from "../live.js";
import { ask } from "../rooms/api.js";
import { drawBeside } from "./beside.js";
import { indexOf, Panels } from "./panels.js";

/** @import {Connection} from "../connection.js" */
/** @import {Fields} from "../scenes.js" */
/** @import {Queue} from "./panels.js" */

export class Gatherings {
  panels = new Panels();
  /** @type {Connection | undefined} */ #connection;
  /** @type {Fields | null} */ #you = null;
  /** @type {Record<string, string> | null} */ #onceNamed = null;
  #playable = false;
  #lapsed = false;

  /**
   * @param {string} code
   * @param {(request: Record<string, string>) => boolean} send it tells the player if it cannot
   * @param {() => void} changed
   */
  constructor(code, send, changed) {
    this.code = code;
    this.send = send;
    find("#join").after(find("#gatherings", HTMLTemplateElement).content);
    find(".seating").prepend(find(".notices"));
    onFrame((frame, connection) => {
      const [before, calledUntil] = [this.panels.queue, this.#calledUntil];
      this.#connection = connection;
      if (frame.type === "hello") this.#playable = frame.playable;
      if (frame.type === "hello" || frame.type === "you") this.#know(frame);
      const news = this.panels.take(frame);
      if (frame.type === "queue") this.#moveUp(before);
      // The host's line about it is soon replaced by the next game's.
      if (calledUntil && !this.#calledUntil) this.#lapsed = connection.now() >= calledUntil;
      else if (frame.type === "you" || frame.champion) this.#lapsed = false;
      if (news || frame.type === "you") changed();
    });
    for (const button of document.querySelectorAll("button[data-wish]")) {
      button.addEventListener("click", () => {
        const question = button.getAttribute("data-confirm");
        const rules = find("#rules", HTMLSelectElement).value;
        const wish = button.getAttribute("data-wish") ?? "";
        if (!question || confirm(question)) this.#wish(wish.replace("RULES", rules));
      });
    }
    find("#more-games").addEventListener("click", () => find("#open-menu").click());
    onSubmit(find("#team-name", HTMLFormElement), () => {
      const field = find("#team-name input", HTMLInputElement);
      this.#wish(`team name ${field.value}`);
      field.value = "";
    });
  }

  /** The deadline of a roll call that waits for this player, or 0. */
  get #calledUntil() {
    const call = this.panels.contest ?? this.panels.queue;
    return call && indexOf(call.called, this.#you?.player) >= 0 ? (call.deadline ?? 0) : 0;
  }

  /** @param {Fields} frame */
  #know(frame) {
    this.#you = frame.type === "you" ? frame : null;
    if (this.#you && this.#onceNamed && this.#connection?.send(this.#onceNamed)) {
      this.#onceNamed = null;
    }
  }

  /** @param {Queue | null} before the panel names only the first few, so the rest have to ask */
  #moveUp(before) {
    const [you, queue] = [this.#you, this.panels.queue];
    if (!you || !queue) return;
    const place = indexOf(queue.next, you.player) + 1;
    const moved =
      before && (queue.size < before.size || indexOf(queue.next, before.next[0]?.player) > 0);
    if (place || (moved && queue.size === queue.next.length)) you.queued = place;
    else if (moved && you.queued) this.#connection?.send({ do: "queue" });
  }

  /** @param {string} wish a command and its words. Someone with no name gives one first. */
  async #wish(wish) {
    const [command, ...words] = wish.split(" ");
    const request = { do: command, with: words.join(" ") };
    const menu = find("#menu", HTMLDialogElement);
    if (this.#you) {
      menu.close();
      this.send(request);
      return;
    }
    const field = find(menu.open ? "#opener" : "#join [name=name]", HTMLInputElement);
    field.focus();
    if (!(await ask("PUT", `/api/rooms/${this.code}/me`, { name: field.value }))) return;
    this.#onceNamed = request;
    this.#connection?.open(); // a socket reads the name from the cookie as it opens
    menu.close();
  }

  /** For `data-when`. */
  conditions() {
    const { teams, queue, contest } = this.panels;
    const player = this.#you?.player;
    return {
      teams: teams.length > 0,
      member: this.panels.teamOf(player) >= 0,
      called: indexOf((contest ?? queue)?.called ?? [], player) >= 0,
      lapsed: this.#lapsed,
      choosing: Boolean(queue?.deadline),
      "queue-closed": Boolean(queue?.closed),
      raffle: Boolean(queue?.raffle),
      waiting: Boolean(queue?.size),
      bracket: Boolean(this.panels.tournament),
      noticed: Boolean(contest || queue?.size || queue?.closed || queue?.raffle),
      tournament: Boolean(contest),
      entering: contest?.state === "sign-up",
      "on-hold": contest?.state === "stopped",
      entered: indexOf(contest?.entrants ?? [], player) >= 0,
    };
  }

  draw() {
    if (!this.#connection) return;
    const pick = (/** @type {string} */ colour) => this.#wish(`team ${colour}`);
    const player = { you: this.#you?.player ?? "", pick: this.#playable ? pick : null };
    offerSides(this.panels.teams, pick);
    drawBeside(this.panels, this.#connection.now, player);
  }
}
