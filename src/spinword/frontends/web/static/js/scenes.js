// Turns the frames of docs/protocol.md into scenes: each holds all that is needed to draw it.

/**
 * @typedef {number | string} Wedge
 * @typedef {{type: string} & Record<string, any>} Fields a frame or an event
 *
 * @typedef {object} Seat
 * @property {string} player
 * @property {string} [computer]
 * @property {number} [round_money]
 * @property {number} [banked]
 * @property {number} [timeouts]
 * @property {boolean} [away]
 * @property {boolean} [dropped]
 * @property {boolean} [locked_out]
 *
 * @typedef {object} View
 * @property {number} game
 * @property {number} cue
 * @property {string} stage
 * @property {number} segment
 * @property {number} round
 * @property {string} question
 * @property {number | null} control
 * @property {number} seconds
 * @property {number | null} deadline
 * @property {string | null} hold
 * @property {Seat[]} seats
 * @property {string[][]} legal
 * @property {string} category
 * @property {string} board
 * @property {string} called
 * @property {string} clue once it is shown
 * @property {Wedge[]} wheel
 * @property {number} rate
 * @property {boolean} speed_up
 * @property {boolean} final
 * @property {number | null} winner
 * @property {number | null} envelope
 * @property {number[]} prizes
 * @property {number[]} owed
 * @property {"off" | "buzzers" | "on"} [phones] only in a hosted game
 *
 * @typedef {object} Rules
 * @property {string} name
 * @property {import("./alphabet.js").Alphabet} [alphabet]
 * @property {number} seats
 * @property {string} [clues]
 * @property {{prefix: string, suffix: string, vowel_price: number}} money
 * @property {{unit: string}} prizes
 * @property {Record<string, any>} wheel
 * @property {Record<string, any>[]} segments
 *
 * @typedef {object} Look how a special wedge is shown
 * @property {string} name
 * @property {string} label
 * @property {string} paint
 * @property {string} ink
 * @property {string} tone
 * @property {keyof Seat} [held]
 * @property {keyof View} [mode]
 * @property {{verb: string, label: string, daring?: boolean}[]} [buttons]
 * @property {{event: string, when?: string, cards: Record<string, any>[]}[]} [moments]
 *
 * @typedef {object} Scene
 * @property {Rules} rules
 * @property {Look[]} wedges
 * @property {string} commitment
 * @property {string} [eventsHash] once the game has ended
 * @property {string[]} envelopes their labels
 * @property {number[]} opened what each envelope held, once that is known
 * @property {string[]} names
 * @property {string[]} rows
 * @property {number | null} landed the wedge of this puzzle's last spin
 * @property {View} view
 * @property {Fields[]} events
 * @property {string} story
 * @property {string} ask
 * @property {boolean} [cut] it does not follow from the scene before
 */

export class SceneBuilder {
  /** @type {Partial<Scene>} */ #known = {};

  /**
   * @param {Fields} frame
   * @returns {Scene | null} null if the frame changes nothing that can be drawn yet
   */
  take(frame) {
    const known = this.#known;
    if (frame.type === "game") {
      const { rules, wedges, envelopes, commitment } = frame;
      const blank = { opened: [], names: [], rows: [], landed: null };
      this.#known = { rules, wedges, envelopes, commitment, ...blank };
    } else if (frame.type === "layout") {
      Object.assign(known, { rows: frame.rows, landed: null });
    } else if (frame.type === "proof") {
      known.eventsHash = frame.events_hash;
    } else if (frame.type === "envelopes") {
      known.opened = frame.amounts;
    } else if (frame.type === "names") {
      known.names = frame.names;
      if (known.view?.seats.length === frame.names.length) return this.#scene([]);
    } else if (frame.type === "update") {
      this.#note(frame);
      return this.#scene(frame.events);
    }
    return null;
  }

  /** @param {Fields} update */
  #note({ view, events, story, ask, sequence }) {
    const known = this.#known;
    // The host says nothing at a toss-up's tile or a reconnection, and the last words stand.
    // They do not outlive the state of play, as they may hold a name that has been erased.
    if (story || !sequence || view.cue !== known.view?.cue) Object.assign(known, { story, ask });
    else if (ask) known.ask = ask;
    known.view = view;
    for (const event of events) {
      if (event.type === "spun") known.landed = event.index;
      if (event.type === "undone") known.opened = [];
      if (event.type === "envelope-opened") known.opened = event.envelopes;
    }
  }

  /** @param {Fields[]} events */
  #scene(events) {
    return /** @type {Scene} */ ({ ...this.#known, events });
  }
}

/** @param {Scene} scene */
export const isCrowd = ({ rules }) => rules.segments[0].kind === "crowd";

/** @param {Rules} rules nothing can be won but the game */
export const forPoints = ({ prizes }) => prizes.unit === "points";

/** @param {View} view */
export const hasEnded = (view) => view.stage === "over" || view.stage === "abandoned";
