// Everyone without a podium. Their code and styles are fetched only once a page needs them.

import { loadStyles } from "../dom.js";
import { _, LANGUAGE } from "../language.js";
import { hasEnded, isCrowd } from "../scenes.js";

/** @import {Connection} from "../connection.js" */
/** @import {Fields, Scene} from "../scenes.js" */
/** @import {Stage} from "../stage/stage.js" */
/** @import {Entrant} from "./entrant.js" */
/** @import {Scoreboard} from "./scoreboard.js" */

export class Audience {
  /** @type {Record<string, Fields>} the latest frame of each type */ #latest = {};
  /** @type {Scene | null} */ #scene = null;
  /** @type {Scoreboard | undefined} */ #scoreboard;
  /** @type {Entrant | undefined} */ #entrant;
  #loading = false;

  /**
   * @param {Stage} stage
   * @param {(() => Connection) | null} connection null for a page that only watches
   */
  constructor(stage, connection) {
    this.stage = stage;
    this.connection = connection;
  }

  /**
   * @param {Fields} frame
   * @returns {boolean} whether it was the reply to a guess or a vote, and so is dealt with
   */
  take(frame) {
    if (frame.type === "reply") return this.#entrant?.replied(frame) ?? false;
    if (frame.type === "hello") this.#latest = {};
    const latest = this.#latest;
    if (frame.type === "game" && latest.game && latest.you) {
      latest.you = { ...latest.you, points: 0 };
    }
    latest[frame.type] = frame;
    this.#entrant?.take(frame);
    // The page hears it next, and so learns who is on a team before this draws.
    if (["votes", "leaders", "you", "teams"].includes(frame.type)) {
      queueMicrotask(() => this.#draw());
    }
    return false;
  }

  /** @param {Scene} scene once it has been shown, so that nothing is given away */
  show(scene) {
    this.#scene = scene;
    this.#draw();
  }

  #draw() {
    if (!this.#scene) return;
    const scene = this.#scene;
    const { view } = scene;
    const { hello, leaders, votes, you } = this.#latest;
    const seated = this.stage.team || view.seats.some(({ player }) => player === this.stage.you);
    const member = Boolean(hello?.audience && this.connection && !seated);
    const inPlay = view.stage !== "sign-up" && !hasEnded(view);
    const standings = leaders?.game === view.game ? leaders : undefined;
    const tally = votes?.game === view.game ? votes : undefined;
    if (isCrowd(scene) || standings || (member && inPlay)) this.#load();
    this.#scoreboard?.draw(scene, standings, tally);
    this.#entrant?.draw(scene, member, you, tally);
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    try {
      const [{ Scoreboard }, forPlayers] = await Promise.all([
        import("./scoreboard.js"),
        this.connection && import("./entrant.js"),
        loadStyles("audience"),
      ]);
      this.#scoreboard = new Scoreboard(this.stage);
      if (forPlayers && this.connection) {
        this.#entrant = new forPlayers.Entrant(this.stage, this.connection(), () => this.#draw());
      }
      this.#draw();
    } catch {
      this.stage.say("", _("Part of this page did not arrive: reload it to play along."), LANGUAGE);
    }
  }
}
