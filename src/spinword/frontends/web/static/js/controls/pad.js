// A contestant's moves, by thumb or by keyboard.

import { alphabetOf, Keyboard, strayKey } from "../alphabet.js";
import { find, onSubmit, redraw } from "../dom.js";
import { play } from "../sound.js";
import { bonusLetters, buttonsFor } from "./buttons.js";

/** @import {Scene} from "../scenes.js" */

const ANSWER_AWAITED = ["buzz-answer", "answer", "bonus-answer"];
const SECOND_DIGIT_MS = 1500;

export class Pad {
  #root = find(".moves");
  #buttons = find(".buttons");
  #form = find(".answer", HTMLFormElement);
  #field = find("#answer", HTMLInputElement);
  #giveUp = find("#give-up");
  /** @type {Scene | null} */ #scene = null;
  /** @type {string[]} */ #legal = [];
  #asked = ""; // the game and cue that the buttons were drawn for
  #sent = false; // and a move has gone for it
  #answerWaits = false; // typed faster than the server could open the question
  /** @type {HTMLButtonElement[]} the bonus letters, latest first */ #picks = [];
  #keyboard = new Keyboard();
  #digits = { typed: "", at: 0 };

  /**
   * @param {(request: Record<string, string | number>) => boolean} send
   * @param {(text: string) => void} tell
   */
  constructor(send, tell) {
    this.send = send;
    this.tell = tell;
    this.#root.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement && target.dataset.do) this.#press(target);
    });
    onSubmit(this.#form, () => this.#answer());
    addEventListener("keydown", (event) => this.#key(event));
  }

  hide() {
    this.#root.hidden = true;
  }

  /** The move did not count, so the same question is open again. */
  reopen() {
    this.#sent = this.#answerWaits = false;
    if (this.#scene && !this.#root.hidden) this.show(this.#scene, this.#legal);
  }

  /**
   * @param {Scene} scene
   * @param {string[]} legal
   */
  show(scene, legal) {
    const { view } = scene;
    const asked = `${view.game}:${view.cue}`;
    const fresh = asked !== this.#asked || this.#root.hidden;
    const answering = legal.length > 0 && ANSWER_AWAITED.includes(view.question);
    if (asked !== this.#asked) this.#sent = false;
    if (asked !== this.#asked && !answering) this.#field.value = "";
    if (legal.length && !this.#legal.length && view.question !== "buzz") play("turn");
    this.#scene = scene;
    this.#legal = legal;
    this.#asked = asked;
    this.#field.lang = alphabetOf(scene).language; // its capitals follow that
    this.#root.hidden = !legal.length;
    this.#root.dataset.cue = String(view.cue);
    if (this.#sent) return;
    redraw(this.#buttons, [asked, legal], () => (answering ? [] : buttonsFor(scene, legal)));
    this.#openForm(answering);
    this.#giveUp.hidden = !legal.includes("pass");
    if (answering && this.#answerWaits) this.#answer();
    this.#answerWaits = false;
    if (fresh && legal.length) this.takeFocus();
  }

  /** @param {boolean} open */
  #openForm(open) {
    this.#form.hidden = !open;
    this.#buttons.hidden = open;
  }

  /** Only a buzzer is focused itself: elsewhere a stray Enter must not make a move. */
  takeFocus() {
    if (this.#root.hidden || document.querySelector("dialog[open]")) return;
    const buzzer = this.#buttons.querySelector("button.buzzer");
    const first = this.#form.hidden ? (buzzer ?? this.#root) : this.#field;
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  /** @param {HTMLButtonElement} button */
  #press(button) {
    const { do: verb = "", with: choice = "" } = button.dataset;
    if (verb === "letters" && choice) return this.#choose(button);
    if (!this.#move(verb, verb === "letters" ? this.#chosen().join("") : choice)) return;
    if (this.#scene?.view.phones === "buzzers") return; // the answer is spoken
    if (verb === "buzz" || verb === "solve") {
      // A phone opens its keyboard only during the tap, so the field cannot wait for the server.
      this.#openForm(true);
      this.#field.focus();
    }
  }

  /**
   * @param {string} verb
   * @param {string} choice
   */
  #move(verb, choice) {
    if (this.#sent || !this.#scene) return false;
    const { game, cue } = this.#scene.view;
    this.#sent = this.send({ do: verb, with: choice, game, cue });
    return this.#sent;
  }

  #answer() {
    const text = this.#field.value.trim();
    if (text && this.#sent) this.#answerWaits = true;
    else if (text && this.#move("solve", text)) this.#field.value = "";
  }

  #chosen() {
    const pressed = this.#buttons.querySelectorAll("[aria-pressed=true]");
    return [...pressed].map((button) => button.textContent);
  }

  /** @param {HTMLButtonElement} button one too many of its kind takes the place of the oldest */
  #choose(button) {
    if (!this.#scene) return;
    const { consonants, vowels } = bonusLetters(this.#scene);
    const alphabet = alphabetOf(this.#scene);
    /** @param {Element} key */
    const isVowel = (key) => alphabet.vowels.includes(key.textContent);
    const others = this.#picks.filter((key) => key.isConnected && key !== button);
    const picks = button.ariaPressed === "true" ? others : [button, ...others];
    this.#picks = [
      ...picks.filter((key) => !isVowel(key)).slice(0, consonants),
      ...picks.filter(isVowel).slice(0, vowels),
    ];
    for (const key of [button, ...others]) key.ariaPressed = String(this.#picks.includes(key));
    const done = find(".verbs [data-do=letters]", HTMLButtonElement);
    done.disabled = this.#picks.length < consonants + vowels;
    (done.disabled ? button : done).focus();
  }

  /**
   * Wherever the focus is, Space buzzes, a letter presses its button and / solves.
   * A number only goes to its button, as 1 may become 12.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    const { key, target, timeStamp } = event;
    const elsewhere =
      document.querySelector("dialog[open]") ||
      (target instanceof Element && target.matches("input, select, textarea"));
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    const letter = this.#scene && this.#keyboard.letter(alphabetOf(this.#scene), event);
    if (elsewhere || (modified && !letter) || this.#root.hidden) return;
    if (this.#buttons.hidden) {
      if (/^(\S|Dead)$/u.test(key) || target === document.body) this.#field.focus();
      return;
    }
    const buttons = [...this.#buttons.querySelectorAll("button")].filter((each) => !each.disabled);
    /** @param {string} choice */
    const named = (choice) => buttons.find(({ dataset }) => dataset.with === choice);
    const buzzer = buttons.find(({ dataset }) => dataset.do === "buzz");
    if (key === " " && buzzer) {
      buzzer.click();
    } else if (/^\d$/.test(key)) {
      const soon = timeStamp - this.#digits.at < SECOND_DIGIT_MS;
      const typed = soon && named(this.#digits.typed + key) ? this.#digits.typed + key : key;
      this.#digits = { typed, at: timeStamp };
      named(typed)?.focus();
    } else if (letter) {
      named(letter)?.click();
    } else if (key === "/") {
      buttons.find(({ dataset }) => dataset.do === "solve")?.click();
    } else if (key.startsWith("Arrow")) {
      const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
      const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (target));
      buttons.at((at + step) % buttons.length)?.focus();
    } else {
      const stray = this.#scene && strayKey(alphabetOf(this.#scene), event);
      if (stray) this.tell(stray);
      return;
    }
    event.preventDefault();
  }
}
