// What whoever runs a room does about its people: replace, remove, let back in, and lock.

import { find, html, redraw, write } from "../dom.js";
import { _, woven } from "../language.js";
import { onFrame } from "../live.js";
import { colourName } from "../words.js";
import { ask } from "./api.js";

/** @import {Scene} from "../scenes.js" */
/** @typedef {{player: string, name: string, seat: string}} Named */
/** @typedef {{locked: boolean, people: Named[], removed: Named[], replaced: Named[]}} Listing */

const LOOK_MS = 4000;

export class Roster {
  /** @type {boolean | undefined} unknown until the server has been asked */ runs;
  #locked = false;
  #paused = false;
  #timer = 0;
  #menu = find("#menu", HTMLDialogElement);

  /**
   * @param {string} code
   * @param {() => void} changed
   */
  constructor(code, changed) {
    this.url = `/api/rooms/${code}/roster`;
    this.changed = changed;
    find("#open-menu").addEventListener("click", () => this.#look());
    // The host says when the room is passed on, so a paused room's phones need not keep asking.
    onFrame(({ type }) => this.#paused && ["hello", "notice"].includes(type) && this.#look());
    find("#lock").addEventListener("click", () => this.ask(this.#locked ? "unlock" : "lock"));
    find("#replace").addEventListener("click", (event) => {
      const { value, selectedOptions } = find("#sub-seat", HTMLSelectElement);
      const question = _("Give the seat of %(name)s to a computer? You can undo it in this menu.", {
        name: selectedOptions[0]?.text,
      });
      if (value && !confirm(question)) event.preventDefault();
    });
  }

  /** @param {Scene | null} scene */
  draw(scene) {
    const wasPaused = this.#paused;
    this.#paused = scene?.view.hold === "paused";
    if (this.#paused && !wasPaused) this.#look();
    const seats = (scene?.view.seats ?? []).map(({ player }, seat) => [
      player,
      `${scene?.names[seat]} (${colourName(seat)})`,
    ]);
    redraw(find("#sub-seat"), seats, () => [
      html("option", { value: "" }, _("Choose…")),
      ...seats.map(([value, label]) => html("option", { value }, label)),
    ]);
  }

  /** @param {string} wish */
  async ask(wish, argument = "") {
    await ask("POST", this.url, { do: wish, argument });
    await this.#look();
  }

  async #look() {
    const listing = await readRoster(this.url);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#menu.open || (this.#paused && listing !== null)) this.#look();
    }, LOOK_MS);
    if (listing === undefined) return;
    if (listing) this.#list(listing);
    this.runs = Boolean(listing);
    this.changed();
  }

  /** @param {Listing} listing */
  #list(listing) {
    this.#locked = listing.locked;
    write(find("#lock"), listing.locked ? _("Unlock the room") : _("Lock the room"));
    find("#locked").hidden = !listing.locked;
    listPeople(listing, (wish, argument) => this.ask(wish, argument));
  }
}

/**
 * @param {string} url
 * @returns {Promise<Listing | null | undefined>} null for anyone who does not run the room
 */
export const readRoster = (url) =>
  fetch(url)
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);

/**
 * @param {Listing} listing
 * @param {(wish: string, argument: string) => void} wish
 */
export function listPeople(listing, wish) {
  redraw(find("#roster"), listing, () => [
    ...listing.replaced.map(({ player, name, seat }) =>
      row(name, _("%(name)s was replaced"), _("Give seat back"), () =>
        wish("sub", `${seat} ${player}`),
      ),
    ),
    ...listing.people.map(({ player, name }) =>
      row(name, "%(name)s", _("Remove"), () => {
        if (confirm(_("Remove %(name)s from this room for good?", { name }))) wish("ban", player);
      }),
    ),
    ...listing.removed.map(({ player, name }) =>
      row(name, _("%(name)s was removed"), _("Let back in"), () => wish("unban", player)),
    ),
  ]);
}

/**
 * @param {string} name
 * @param {string} state
 * @param {string} label
 * @param {() => void} act
 */
function row(name, state, label, act) {
  const button = html("button", { type: "button", "aria-label": `${label}: ${name}` }, label);
  button.addEventListener("click", act);
  return html("li", {}, html("span", {}, ...woven(state, { name: html("bdi", {}, name) })), button);
}
