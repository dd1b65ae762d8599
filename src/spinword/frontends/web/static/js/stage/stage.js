// The set, drawn as it stands between moves.

import { alphabetOf, fitKeys } from "../alphabet.js";
import { find, html, redraw, write } from "../dom.js";
import { _, HOST_LANGUAGE, LANGUAGE, translate } from "../language.js";
import { forPoints, hasEnded, isCrowd } from "../scenes.js";
import { billing, heading, modeOf, money } from "../words.js";
import { TileBoard } from "./board.js";
import { SegmentCard } from "./card.js";
import { GameClock } from "./clock.js";
import { ShowMoments } from "./moments.js";
import { PodiumRow } from "./podiums.js";
import { PrizeWheel } from "./wheel.js";

/** @import {Scene, View} from "../scenes.js" */

const FITTING_CAPTION = 150;
const CLUE_IN_A_LINE = 70;
const LETTERS_IN_A_LINE = 29;

/** @param {View} view */
function beside(view) {
  if (view.stage === "sign-up") return "invitation";
  return view.stage === "round" && view.question !== "deal" ? "wheel" : "card";
}

/** @param {View} view */
function banner({ hold, question }) {
  if (hold) return hold === "paused" ? _("Paused") : _("Holding the game");
  return question === "last-answers" ? _("Somebody has it!") : "";
}

/** @param {Scene} scene a game for points keeps this for its replay's proof */
function seal({ rules, view, commitment, eventsHash: hash = "" }) {
  if (forPoints(rules)) return "";
  const said = { game: view.game, commitment, hash };
  return hash
    ? _(
        "Game %(game)s is sealed with the commitment %(commitment)s, and its events' hash is %(hash)s",
        said,
      )
    : _("Game %(game)s is sealed with the commitment %(commitment)s", said);
}

export class Stage {
  root = find(".stage");
  board = find("tile-board", TileBoard);
  wheel = find("prize-wheel", PrizeWheel);
  podiums = find("podium-row", PodiumRow);
  clock = find("game-clock", GameClock);
  card = find("segment-card", SegmentCard);
  moments = find("show-moments", ShowMoments);
  code = this.root.dataset.code ?? "";
  you = "";
  team = ""; // the player id of your team's seat

  /** What the game knows you by. */
  get contestant() {
    return this.team || this.you;
  }

  /** Before the room's first game. */
  standEmpty() {
    this.board.sign(`SPINWORD ${this.code}`, _("Welcome"));
    this.root.dataset.beside = "invitation";
    write(find("h1"), _("No game yet"));
  }

  /** @param {Scene} scene */
  show(scene) {
    const { view, rules } = scene;
    const choosing =
      view.question === "envelope" || (view.question === "deal" && view.envelope !== null);
    this.moments.clear();
    this.closeUp(null, 0);
    this.dress(scene);
    this.root.dataset.mood = modeOf(scene)?.tone ?? (view.final ? "final" : "");
    const picked = view.envelope === null ? "" : scene.envelopes[view.envelope];
    const { language } = alphabetOf(scene);
    const title = this.root.dataset.title || translate(rules.name);
    // Translators: words in capitals go on the board, in two lines of up to 14 tiles.
    if (choosing)
      this.board.sign(
        picked ? _("ENVELOPE %(letter)s", { letter: picked }) : _("PICK AN ENVELOPE"),
        _("Bonus"),
      );
    else if (view.board) this.board.show(scene.rows, view.board, view.category, language);
    else if (view.stage === "sign-up") this.board.sign(`SPINWORD ${this.code}`, title);
    else this.board.sign(hasEnded(view) ? _("GOOD NIGHT!") : _("HERE WE GO!"), title);
    if (view.wheel.length) this.wheel.rest(scene.landed, view.rate ? money(rules, view.rate) : "");
    this.#showClue(choosing ? "" : view.clue, language);
    this.showCalled(scene, view.called);
    this.root.toggleAttribute("data-between", choosing || view.question === "deal");
    this.podiums.show(scene, this.contestant);
    const yours = view.seats.find(({ player }) => player === this.contestant);
    const ask = view.question === "buzz" && !view.hold && yours?.locked_out ? "" : scene.ask;
    if (scene.story || ask) this.say(scene.story, ask);
    else this.say("", heading(scene), LANGUAGE);
    write(find(".hold"), banner(view));
    for (const place of document.querySelectorAll(".commitment")) write(place, seal(scene));
  }

  /**
   * What changes with the segment. It gives no result away, so it can go up before a move is shown.
   * @param {Scene} scene
   */
  dress(scene, title = heading(scene)) {
    const { view, rules } = scene;
    Object.assign(this.root.dataset, { stage: view.stage, beside: beside(view) });
    this.root.toggleAttribute("data-no-phones", view.phones === "off");
    this.root.toggleAttribute("data-crowd", isCrowd(scene));
    write(find("h1"), title);
    if (view.wheel.length) this.wheel.dress(scene);
    this.card.show(scene);
    const at = view.stage === "over" ? rules.segments.length : view.segment;
    redraw(find(".running-order"), [rules.segments, at], () =>
      rules.segments.map(({ kind }, index) =>
        html("i", { class: `${kind} ${index < at ? "past" : index === at ? "now" : ""}` }),
      ),
    );
  }

  /**
   * @param {Scene} scene
   * @param {string} board as it was dealt
   */
  deal(scene, board) {
    this.dress(scene, billing(scene).title);
    this.root.dataset.mood = "";
    const { language } = alphabetOf(scene);
    this.board.show(scene.rows, board, scene.view.category, language);
    this.#showClue(scene.view.clue, language);
    if (scene.view.wheel.length) this.wheel.rest(null, "");
    this.podiums.show(scene, this.contestant);
    this.showCalled(scene, "");
    this.root.removeAttribute("data-between");
    this.say("");
  }

  /**
   * @param {string} clue
   * @param {string} language
   */
  #showClue(clue, language) {
    const place = find(".clue");
    write(place, clue, language);
    place.classList.toggle("long", clue.length > CLUE_IN_A_LINE);
  }

  /**
   * @param {Scene} scene
   * @param {string} called
   */
  showCalled(scene, called) {
    const letters = [...alphabetOf(scene).letters];
    const used = letters.filter((letter) => called.includes(letter));
    const said = used.length
      ? _("Letters called: %(letters)s.", { letters: used.join(", ") })
      : _("Letters called: none.");
    const strip = fitKeys(find(".called"), letters.length);
    strip.classList.toggle("long", letters.length > LETTERS_IN_A_LINE);
    redraw(strip, [letters, used], () => [
      html("span", { class: "unseen" }, said),
      ...letters.map((letter) =>
        html("b", { "aria-hidden": "true", class: used.includes(letter) && "used" }, letter),
      ),
    ]);
  }

  /** @param {string} story */
  say(story, ask = "", askedIn = HOST_LANGUAGE) {
    const last = story.lastIndexOf("\n") + 1;
    redraw(find(".story"), story, () => [
      last ? html("span", { class: "earlier" }, story.slice(0, last)) : "",
      story.slice(last),
    ]);
    write(find(".ask"), ask, askedIn);
    const fit = Math.sqrt(FITTING_CAPTION / Math.max(story.length, FITTING_CAPTION));
    find(".caption").style.setProperty("--fit", fit.toFixed(2));
  }

  /** @param {string} move what is about to be shown, with nothing of how it ends */
  announce(move) {
    this.moments.endFlash();
    this.say("", move, LANGUAGE);
  }

  /**
   * @param {"yours" | "theirs" | null} spin
   * @param {number} ms for the wheel to come or go
   */
  closeUp(spin, ms) {
    this.wheel.style.transitionDuration = `${ms}ms`;
    if (spin) this.root.dataset.spinning = spin;
    else delete this.root.dataset.spinning;
  }
}
