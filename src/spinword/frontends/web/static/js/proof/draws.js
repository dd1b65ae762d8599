// Deriving each draw again from the seed.

import { _ } from "../language.js";
import { BY, compare, Mismatch } from "./compare.js";
import { letterOf } from "./format.js";
import { hmac, sha256, utf8 } from "./hashes.js";
import { HostedSteps } from "./hosted.js";

/** @typedef {Record<string, any>} Fields */

const SPAN = 2 ** 32;

/** Follows just enough of a game to know what each draw was drawn from. */
export class Draws {
  counts = {
    spin: 0,
    tile: 0,
    "Final Spin roll": 0,
    gamble: 0,
    lot: 0,
    envelope: 0,
    vote: 0,
    "raffled seat": 0,
  };
  key = new ArrayBuffer(0);
  /** @type {string[]} */ phrases = [];
  /** @type {string[]} */ added = [];
  /** @type {string[]} The letter behind each hidden tile, by code point. */ behind = [];
  /** @type {string[]} Of a raffle, until they have sat down. */ winners = [];
  /** @type {number[]} */ tied = [];
  /** @type {Set<number>} */ away = new Set();
  /** @type {Fields} */ segment = {};
  begun = false;
  round = 0;
  final = false;
  picked = -1;
  steps = new HostedSteps();

  /**
   * @param {BufferSource} seed
   * @param {Fields} rules
   */
  constructor(seed, rules) {
    this.seed = seed;
    this.rules = rules;
    /** @type {number[]} */ this.banked = Array(rules.seats).fill(0);
  }

  /**
   * @param {string} label
   * @param {number} counter
   * @param {number} below
   */
  async draw(label, counter, below, key = this.key) {
    if (!(below >= 1)) throw new Mismatch(_("there is nothing to draw from"));
    for (let attempt = 0; ; attempt++) {
      const digest = await hmac(key, utf8(`${label}:${counter}:${attempt}`));
      const number = new DataView(digest).getUint32(0);
      if (number < SPAN - (SPAN % below)) return number % below;
    }
  }

  /**
   * @param {Fields} event
   * @param {Fields} before the event before it
   */
  async follow(event, before) {
    const chance = this.segment.final_spin_chance;
    if (before.type === "round-begun" && chance && !this.final) {
      compare(event, { type: "final-spin-rolled" }, BY.rules);
    } else if (before.type === "final-spin-rolled" && before.roll < chance) {
      compare(event, { type: "final-spin-called" });
    } else if (event.type === "final-spin-called" && event.cause === "roll") {
      throw new Mismatch(_("the record has a Final Spin that no roll gave"));
    }
    const objection = this.steps.follow(event, before, this);
    if (objection) throw new Mismatch(objection);
    await this.check(event);
    this.note(event);
  }

  /** @param {Fields} event */
  async check(event) {
    switch (event.type) {
      case "phrase-added":
        if (this.key.byteLength) throw new Mismatch(_("a phrase is added after the first puzzle"));
        return;
      case "dealt":
        if (!this.key.byteLength) this.key = await this.mix([...this.phrases, ...this.added]);
        return;
      case "raffled":
        return this.raffle(event);
      case "joined":
        return this.winners.length ? compare(event, { player: this.winners.shift() }) : undefined;
      case "began":
        if (this.winners.length) throw new Mismatch(_("a winner of the raffle has no seat"));
        return;
      case "voted":
        return this.vote(event);
      case "spun":
        return this.spin(event);
      case "tile-shown":
        return compare(event, { tile: await this.tile() });
      case "host-showed": {
        const letter = this.behind[await this.tile()];
        return compare(event, {
          letter,
          tiles: this.tiles((behind) => behind === letter),
        });
      }
      case "final-spin-rolled":
        this.counts["Final Spin roll"]++;
        compare(event, { chance: this.segment.final_spin_chance }, BY.rules);
        return compare(event, {
          roll: await this.draw("final-spin", this.round, 100),
        });
      case "gambled": {
        const lucky = await this.draw("mystery", this.counts.gamble++, 2);
        const won = lucky * this.rules.wheel.mystery_prize * this.segment.multiplier;
        return compare(event, { won });
      }
      case "won":
        return event.how === "lot" ? this.lot(event) : undefined;
      case "envelope-opened":
        return this.envelopes(event);
    }
  }

  /** @param {Fields} event */
  note(event) {
    switch (event.type) {
      case "joined":
        this.phrases.push(event.phrase);
        break;
      case "phrase-added":
        this.added.push(event.phrase);
        break;
      case "withdrew":
      case "removed":
      case "went-away":
        if (this.begun) this.away.add(event.seat);
        else this.phrases.splice(event.seat, 1);
        break;
      case "began":
        this.begun = true;
        break;
      case "came-back":
      case "substituted":
        this.away.delete(event.seat);
        break;
      case "staged":
        this.segment = this.rules.segments[event.index];
        this.round = event.round;
        break;
      case "dealt":
        this.behind = Array.from(String(event.puzzle.answer), (character) =>
          letterOf(character, this.rules.alphabet),
        );
        break;
      case "tile-shown":
      case "called":
      case "vowel-bought":
      case "host-showed":
      case "letter-turned":
      case "voted":
        for (const tile of event.tiles ?? [event.tile]) {
          if (this.behind[tile]) this.behind[tile] = "";
        }
        break;
      case "final-spin-called":
        this.final = true;
        break;
      case "solved":
        this.banked[event.seat] += event.banked;
        break;
      case "tied":
        this.tied = event.seats;
        break;
      case "envelope-picked":
        this.picked = event.index;
        break;
    }
  }

  /** @param {string[]} phrases */
  async mix(phrases) {
    const digests = await Promise.all(phrases.map((phrase) => sha256(utf8(phrase))));
    const stirred = digests.flatMap((digest) => [...new Uint8Array(digest)]);
    return hmac(this.seed, Uint8Array.from([...utf8("spinword-1"), ...stirred]));
  }

  /** @param {Fields} event */
  async raffle({ entrants }) {
    const [key, left] = [await this.mix(entrants), [...entrants]];
    for (let seat = 0; left.length && seat < this.rules.seats; seat++) {
      this.winners.push(...left.splice(await this.draw("raffle", seat, left.length, key), 1));
      this.counts["raffled seat"]++;
    }
  }

  /**
   * The lot is among the most popular letters or, with no votes, the hidden ones.
   * @param {Fields} event
   */
  async vote(event) {
    const most = Math.max(...Object.values(event.votes));
    const popular = Object.keys(event.votes).filter((letter) => event.votes[letter] === most);
    const level = [...new Set(popular.length ? popular : this.behind.filter(Boolean))].sort();
    const letter = level[await this.draw("vote", this.counts.spin - 1, level.length)];
    compare(event, { letter, tiles: this.tiles((behind) => behind === letter) });
    this.counts.vote++;
  }

  /** @param {Fields} event */
  async spin(event) {
    const { wheel } = this.rules;
    const faces = [...wheel.wedges];
    for (const swap of this.segment.swaps) faces[faces.indexOf(swap.replace)] = swap.by;
    const counter = this.counts.spin++;
    if (event.seat === null) {
      compare(event, {
        number: (await this.draw("host", counter, faces.length)) + 1,
      });
    }
    const offset = await this.draw("wheel", counter, faces.length);
    const index = (offset + event.number - 1) % faces.length;
    const face = faces[index] === "top" ? this.segment.top : faces[index];
    const money = typeof face === "number";
    const value =
      (money ? face : (wheel[face.replaceAll("-", "_")] ?? 0)) * this.segment.multiplier;
    compare(event, { index, wedge: money ? value : face, value });
  }

  /** @param {(letter: string) => boolean} wanted */
  tiles(wanted) {
    return this.behind.flatMap((letter, tile) => (wanted(letter) ? [tile] : []));
  }

  async tile() {
    const hidden = this.tiles(Boolean);
    return hidden[await this.draw("tile", this.counts.tile++, hidden.length)];
  }

  /** @param {Fields} event */
  async lot(event) {
    const here = [...this.banked.keys()].filter((seat) => !this.away.has(seat));
    const best = Math.max(...here.map((seat) => this.banked[seat] ?? 0));
    const present = here.filter((seat) =>
      this.tied.length ? this.tied.includes(seat) : this.banked[seat] === best,
    );
    compare(event, {
      seat: present[await this.draw("lot", 0, present.length)],
    });
    this.counts.lot++;
  }

  /** @param {Fields} event */
  async envelopes(event) {
    const left = [...this.segment.envelopes];
    const envelopes = [];
    while (left.length) {
      const drawn = await this.draw("envelope", envelopes.length, left.length);
      envelopes.push(...left.splice(drawn, 1));
    }
    compare(event, { envelopes, amount: envelopes[this.picked] });
    this.counts.envelope += envelopes.length;
  }
}
