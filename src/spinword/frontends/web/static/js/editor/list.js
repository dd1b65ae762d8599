// A pasted or uploaded list: how the server read it, correcting that, and adding its rows.

import { find, html, redraw, write } from "../dom.js";
import { _, ngettext, pgettext } from "../language.js";
import { post, Refused } from "./draft.js";

/** @import { Row } from "./changes.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Rows } from "./rows.js" */
/**
 * @typedef {object} Read
 * @property {Row[]} rows
 * @property {number} found
 * @property {[number, string, string][]} left_out each one's line, text and fault
 * @property {number} lost
 * @property {string[]} roles
 * @property {string[][]} cells
 * @property {string} fault
 * @property {Record<string, any> | null} settings
 */

const PAUSE_MS = 400;
const ROLES = {
  answer: pgettext("of a puzzle", "Answer"),
  category: _("Category"),
  clue: _("Clue"),
  kind: _("Kind of round"),
  "-": _("Leave it out"),
};

export class List {
  #pane = find("#list", HTMLDetailsElement);
  #pasted = find("#pasted", HTMLTextAreaElement);
  #uploaded = find("#uploaded", HTMLInputElement);
  #separator = find("#separator", HTMLSelectElement);
  /** @type {string[]} as the maker has corrected them */ #roles = [];
  /** @type {Promise<Read | null>} */ #reading = Promise.resolve(null);
  #timer = 0;
  #draft;
  #rows;

  /**
   * @param {Draft} draft
   * @param {Rows} rows
   */
  constructor(draft, rows) {
    this.#draft = draft;
    this.#rows = rows;
    this.#pasted.oninput = () => this.#typed();
    this.#uploaded.onchange = () => {
      this.#roles = [];
      this.#read();
    };
    this.#separator.onchange = this.#uploaded.onchange;
    find("[data-setting=language]").addEventListener("change", () => this.#read());
    find("#take").onclick = async () => (await this.take()) && find("#start button").focus();
    find("#rows").addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      const intoAnswer = /** @type {Element} */ (event.target).matches("[data-field=answer]");
      if (!intoAnswer || !/[\n\t]/.test(text.trim())) return;
      event.preventDefault();
      this.#open(`${this.#pasted.value}\n${text}`.replace(/^\n/, ""));
    });
    let kept = "";
    try {
      kept = sessionStorage.getItem(draft.url) ?? "";
    } catch {} // storage is blocked
    if (kept || draft.empty) this.#open(kept);
  }

  /** Tells whether there were rows to add, and space for them. */
  async take() {
    if (this.#timer) this.#read();
    const [reading, wasEmpty] = [this.#reading, this.#draft.empty];
    const read = await reading;
    if (!read?.found || reading !== this.#reading) return false;
    // Only as many are sent as the editor holds, so a longer list is refused by its count.
    if (!this.#rows.add(read.rows, read.found)) return false;
    const { wedges = {}, ...others } = (wasEmpty && read.settings) || {};
    for (const [name, value] of Object.entries(others)) this.#draft.set(null, name, value);
    for (const [name, value] of Object.entries(wedges)) {
      this.#draft.set(null, `wedges.${name}`, value);
    }
    // What was left out stays in the box, to be mended.
    const lines = this.#uploaded.value ? [] : this.#pasted.value.split("\n");
    this.#pasted.value = read.left_out.map(([line, text]) => lines[line - 1] ?? text).join("\n");
    this.#separator.value = "";
    this.#pane.open = read.lost > 0;
    this.#typed();
    this.#reading = Promise.resolve(null);
    this.#draw(null);
    return true;
  }

  /** @param {string} text */
  #open(text) {
    this.#pane.open = true;
    this.#pasted.value = text;
    this.#pasted.focus({ preventScroll: this.#draft.empty });
    this.#typed();
  }

  #typed() {
    try {
      sessionStorage.setItem(this.#draft.url, this.#pasted.value.slice(0, this.#draft.bytes + 1));
    } catch {} // storage is blocked or full, and the list must be read all the same
    this.#uploaded.value = "";
    this.#roles = [];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(), PAUSE_MS);
  }

  #read() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const reading = this.#ask().then(
      (read) => ({ read, fault: read?.fault ?? "" }),
      (/** @type {Refused} */ error) => ({ read: null, fault: error.message }),
    );
    const mine = reading.then(({ read, fault }) => {
      if (mine !== this.#reading) return null;
      write(find("#read-fault"), fault);
      this.#draw(read);
      return read;
    });
    this.#reading = mine;
  }

  /** @returns {Promise<Read | null>} */
  async #ask() {
    const file = this.#uploaded.files?.[0];
    const body = file ?? new Blob([this.#pasted.value]);
    if (!file && !this.#pasted.value.trim()) return null;
    if (body.size > this.#draft.bytes) {
      const most = this.#draft.bytes / 1000;
      throw new Refused(_("That is over the limit of %(most)s kB: send less.", { most }));
    }
    const whole = this.#separator.value === "none";
    const query = new URLSearchParams({
      name: file?.name.slice(-100) ?? "",
      columns: whole ? "answer" : this.#roles.join(),
      separator: whole ? "" : this.#separator.value,
    });
    if (!this.#draft.saved) await this.#draft.save(); // it is read in the show's language
    return post(`${this.#draft.url}/list?${query}`, body);
  }

  /** @param {Read | null} read */
  #draw(read) {
    find("#read").hidden = !read;
    if (!read) return;
    const kinds = find("#row", HTMLTemplateElement).content;
    const kindOf = (/** @type {Row} */ { kind }) =>
      kinds.querySelector(`[value=${kind}]`)?.textContent ?? "";
    find("#take").hidden = !read.found;
    write(find("#take"), ngettext("Add %(num)s puzzle", "Add %(num)s puzzles", read.found));
    const lost = ngettext("%(num)s row was left out.", "%(num)s rows were left out.", read.lost);
    write(find("#lost"), read.lost ? lost : "");
    find("#read-rows").replaceChildren(
      ...read.rows.map((row) => {
        const cells = [row.answer, row.category, row.clue, kindOf(row)];
        return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
      }),
    );
    find("#left-out").replaceChildren(
      ...read.left_out.map(([number, text, fault]) => {
        const line = _("Line %(number)s: %(text)s", { number, text });
        return html("li", {}, `${line} `, html("span", { class: "problem" }, fault));
      }),
    );
    const columns = find("#columns");
    redraw(columns, read.cells, () => read.roles.map((_role, at) => this.#column(read, at)));
    for (const [at, select] of columns.querySelectorAll("select").entries()) {
      select.value = read.roles[at];
      select.onchange = () => this.#correct(read.roles, at, select);
    }
  }

  /**
   * @param {Read} read
   * @param {number} at
   */
  #column(read, at) {
    const options = Object.entries(ROLES).map(([value, name]) => html("option", { value }, name));
    const label = _("Column %(number)s", { number: at + 1 });
    const cells = read.cells.map((row) => html("p", { class: "soft" }, row[at] || "\xa0"));
    return html("div", {}, html("select", { "aria-label": label }, ...options), ...cells);
  }

  /**
   * Two columns change roles, so that there is always one of answers.
   * @param {string[]} were
   * @param {number} at
   * @param {HTMLSelectElement} select
   */
  #correct(were, at, select) {
    const roles = were.map((role) => (role === select.value && role !== "-" ? were[at] : role));
    roles[at] = select.value;
    if (!roles.includes("answer")) {
      const free = roles.findIndex((role, other) => other !== at && role === "-");
      roles[free < 0 ? (at + 1) % roles.length : free] = "answer";
    }
    this.#roles = roles;
    this.#read();
  }
}
