// One person's part in a crowd or an audience: a name, votes, guesses and their own points.
//
// This page is never told whether a guess is right in a seated game. It learns that from its
// points, which change only once the answer has been shown.

import { alphabetOf, calledBy, Keyboard, strayKey, upper } from "../alphabet.js";
import { find, html, onSubmit, write } from "../dom.js";
import { _, LANGUAGE, languageOf, ngettext } from "../language.js";
import { call } from "../rooms/api.js";
import { hasEnded, isCrowd } from "../scenes.js";
import { points } from "../words.js";
import { Ballot } from "./ballot.js";

/** @import {Connection} from "../connection.js" */
/** @import {Fields, Scene, View} from "../scenes.js" */
/** @import {Stage} from "../stage/stage.js" */
/** @typedef {{entered: boolean, guess: string}} Attempt at one puzzle */
/** @typedef {{guess: string, before: number}} Due */

const FIRST_ID = 1_000_000; // clear of the page's other requests
const MOST_SPREAD_MS = 5000;
const TYPING = { autocomplete: "off", autocorrect: "off", spellcheck: "false", required: true };

/** @returns {Attempt} */
const untried = () => ({ entered: false, guess: "" });
const NO_VOTE = { letter: "", cue: -1 };

/** @param {View} view */
const puzzleOf = (view) => [view.game, view.stage, view.segment, view.round].join();

export class Entrant {
  #join = find("#join");
  #joinName = find("#join [name=name]", HTMLInputElement);
  #instead = html("button", { type: "button", class: "along", hidden: true }, _("Play along"));
  #name = html("input", {
    "aria-label": _("A name to play along as"),
    placeholder: _("Your name"),
    maxlength: this.#joinName.maxLength,
    autocomplete: "nickname",
    required: true,
  });
  #naming = html("form", {}, this.#name, html("button", { class: "along" }, _("Play along")));
  #field = html("input", { id: "guess", maxlength: 300, enterkeyhint: "send", ...TYPING });
  #submit = html("button", { class: "along" });
  #guessing = html("form", {}, this.#field, this.#submit);
  #again = html("button", { type: "button", class: "along" }, _("Another game for everyone"));
  #status = html("p", { class: "status", role: "status" });
  #points = html("p", { class: "own-points" });
  #ballot = new Ballot((letter) => this.#vote(letter));
  #root = html("div", { class: "taking-part", role: "group", "aria-label": _("Playing along") });

  /** @type {Scene | null} */ #scene = null;
  /** @type {Map<number, (reply: Fields) => void>} */ #awaited = new Map();
  /** @type {Due | null} its answer is out, and its points are not in yet */ #due = null;
  #attempt = { ...untried(), entered: true }; // perhaps, before a reload
  #chosen = NO_VOTE;
  #keyboard = new Keyboard();
  #nextId = FIRST_ID;
  #puzzle = "";
  #cue = -1; // the server's, which is ahead of the stage's while a move is shown
  #total = 0;
  #named = false;
  #wantsFocus = false;

  /**
   * @param {Stage} stage
   * @param {Connection} connection
   * @param {() => void} changed asks to be drawn again
   */
  constructor(stage, connection, changed) {
    this.stage = stage;
    this.connection = connection;
    this.changed = changed;
    const told = html("div", { class: "own" }, this.#status, this.#points);
    this.#root.append(told, this.#ballot.root, this.#naming, this.#guessing, this.#again);
    find(".pad").append(this.#root);
    find("#sit").after(this.#instead);
    this.#instead.addEventListener("click", () => this.#giveName(this.#joinName));
    this.#again.addEventListener("click", () => this.#ask("wheel", this.#scene?.rules.name ?? ""));
    onSubmit(this.#naming, () => this.#giveName(this.#name));
    onSubmit(this.#guessing, () => this.#guess());
    addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Fields} frame */
  take(frame) {
    if (frame.type === "hello") {
      if (this.#awaited.size) this.#tell(_("The connection broke, so that may not have counted."));
      this.#awaited.clear();
    } else if (frame.type === "you") {
      this.#total = frame.points ?? 0;
    } else if (frame.type === "update") {
      this.#follow(frame);
    } else if (frame.type === "leaders" && this.#due) {
      this.#collect(this.#due, frame);
      this.#due = null;
    }
  }

  /** @param {Fields} update */
  #follow({ view, events, sequence }) {
    const types = events.map((/** @type {Fields} */ { type }) => type);
    const ended = types.includes("segment-ended");
    const missedTheEnd = !sequence && puzzleOf(view) !== this.#puzzle;
    const newGame = view.game !== this.#scene?.view.game;
    const { entered, guess } = this.#attempt;
    if (newGame) {
      this.#due = null;
      this.#chosen = NO_VOTE;
    } else if (ended && entered && this.#named) this.#due = { guess, before: this.#total };
    if (ended || missedTheEnd || newGame) {
      this.#attempt = untried();
      this.#field.value = "";
      this.#tell("");
    }
    if (types.includes("voted")) this.#tell("");
    this.#puzzle = puzzleOf(view);
    this.#cue = view.cue;
  }

  /**
   * A large crowd spreads its asking over a few seconds.
   * @param {Due} due
   * @param {Fields} leaders
   */
  #collect({ guess, before }, { players, game }) {
    const report = () => {
      if (game !== this.#scene?.view.game) return;
      const gained = this.#total - before;
      if (this.#scene && isCrowd(this.#scene)) {
        this.#tell(
          gained > 0
            ? ngettext(
                "That puzzle earned you %(num)s point.",
                "That puzzle earned you %(num)s points.",
                gained,
              )
            : _("No points that time."),
        );
      } else if (gained > 0) {
        // It names the guess, since it may still be up when the next puzzle is.
        const earned = guess
          ? ngettext(
              "“%(guess)s” earned you %(num)s point!",
              "“%(guess)s” earned you %(num)s points!",
              gained,
              { guess },
            )
          : ngettext(
              "Your last guess earned you %(num)s point!",
              "Your last guess earned you %(num)s points!",
              gained,
            );
        this.#tell(earned, LANGUAGE, "right");
      } else if (guess) this.#tell(_("Not this time: you said “%(guess)s”.", { guess }));
    };
    const spread = Math.random() * Math.min(players, MOST_SPREAD_MS);
    setTimeout(() => this.#ask("me", "", report), spread);
  }

  /** @param {Fields} reply */
  replied(reply) {
    const then = this.#awaited.get(reply.id);
    this.#awaited.delete(reply.id);
    then?.(reply);
    if (then) this.changed();
    return Boolean(then);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} member whether this page may take part
   * @param {Fields} [you]
   * @param {Fields} [votes]
   */
  draw(scene, member, you, votes) {
    const { view } = scene;
    const crowd = isCrowd(scene);
    const live = member && view.stage !== "sign-up" && !hasEnded(view);
    const oneName = !crowd && !this.#join.hidden; // the queue's form asks for a name already
    this.#scene = scene;
    this.#field.lang = alphabetOf(scene).language;
    this.#puzzle ||= puzzleOf(view);
    this.#cue = this.#cue < 0 ? view.cue : this.#cue;
    this.#named = Boolean(you);
    this.#total = you?.points ?? 0;
    this.#instead.hidden = !live || this.#named || !oneName;
    this.#naming.hidden = !live || this.#named || oneName;
    this.#guessing.hidden = !live || !this.#named;
    this.#ballot.root.hidden = !live || !crowd;
    this.#again.hidden = !crowd || !hasEnded(view) || !this.#named || this.#join.hidden;
    const offered = [this.#naming, this.#guessing, this.#again].some((part) => !part.hidden);
    this.#root.hidden = !member || !(offered || this.#total || this.#status.textContent);
    this.#submit.disabled = view.question === "deal" || Boolean(view.hold);
    this.#field.ariaLabel = this.#field.placeholder = crowd
      ? _("The answer")
      : _("Guess in private");
    write(this.#submit, crowd ? _("Solve") : _("Guess"));
    write(this.#points, you ? points(this.#total) : "");
    const chosen = this.#chosen.cue >= view.cue ? this.#chosen.letter : "";
    if (crowd) this.#ballot.draw(scene, votes?.cue === view.cue ? votes.votes : {}, chosen);
    if (this.#wantsFocus && !this.#guessing.hidden) {
      this.#wantsFocus = false;
      if (!crowd) this.#field.focus();
    }
  }

  /** @param {string} text */
  #tell(text, language = LANGUAGE, look = "") {
    write(this.#status, text, language);
    this.#status.dataset.look = look;
    if (text) this.#root.hidden = false;
  }

  /**
   * @param {string} verb
   * @param {string} argument
   * @param {(reply: Fields) => void} [then]
   */
  #ask(verb, argument, then = (reply) => this.#tell(reply.text, languageOf(reply))) {
    const id = this.#nextId++;
    if (this.connection.send({ do: verb, with: argument, id })) this.#awaited.set(id, then);
    else this.#tell(_("There is no connection, so that was not sent."));
  }

  /** @param {HTMLInputElement} field */
  async #giveName(field) {
    const url = `/api/rooms/${this.stage.code}/me`;
    const { ok, text } = await call("PUT", url, { name: field.value });
    this.#tell(text);
    this.#wantsFocus = ok;
    if (ok) this.connection.open();
    else field.focus();
  }

  /** @param {string} letter */
  #vote(letter) {
    if (!this.#named) {
      this.#tell(_("Give a name first."));
      return this.#name.focus();
    }
    const [attempt, cue] = [this.#attempt, this.#cue];
    if (letter === this.#chosen.letter && cue === this.#chosen.cue) return;
    attempt.entered = true;
    this.#ask("vote", letter, ({ refusal, text }) => {
      if (!refusal) this.#chosen = { letter, cue };
      this.#tell(text, languageOf({ refusal }));
    });
  }

  #guess() {
    const [attempt, typed] = [this.#attempt, this.#field.value.trim()];
    if (!this.#scene) return;
    const [crowd, alphabet] = [isCrowd(this.#scene), alphabetOf(this.#scene)];
    const letter = calledBy(alphabet, typed);
    if (crowd && letter) {
      this.#field.value = "";
      return this.#vote(letter);
    }
    attempt.entered = true;
    this.#ask("guess", typed, ({ refusal, text }) => {
      const counted = !refusal && !crowd;
      if (counted) attempt.guess = upper(alphabet, typed);
      if (!refusal && this.#field.value.trim() === typed) this.#field.value = "";
      if (counted && attempt !== this.#attempt && this.#due) this.#due.guess = attempt.guess;
      this.#tell(counted ? `“${attempt.guess}”. ${text}` : text, languageOf({ refusal }));
    });
  }

  /**
   * Outside a field, a letter votes and / goes to the answer.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    const { key, target } = event;
    const elsewhere = target instanceof Element && target.closest("input, select, dialog");
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    const letter = this.#scene ? this.#keyboard.letter(alphabetOf(this.#scene), event) : "";
    if (elsewhere || this.#guessing.hidden) return;
    const stray = this.#scene && strayKey(alphabetOf(this.#scene), event);
    if (stray) return this.#tell(stray);
    if (!(letter || (key === "/" && !modified))) return;
    if (key === "/") event.preventDefault();
    if (key === "/" || this.#ballot.root.hidden) this.#field.focus();
    else this.#ballot.press(letter);
  }
}
