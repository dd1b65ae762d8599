// What stands in the wheel's place when the wheel is not in play.

import { art, html, move, redraw } from "../dom.js";
import { _, figures, ngettext } from "../language.js";
import { hasEnded } from "../scenes.js";
import { billing, money, prize } from "../words.js";

/** @import {Fields, Scene} from "../scenes.js" */

/** @param {string} title it is set smaller where a word would otherwise be broken */
export const headline = (title) =>
  html("p", { class: title.length > 11 || /\S{10}/.test(title) ? "title long" : "title" }, title);

/** @param {Scene} scene */
function envelopes({ envelopes, opened, view }) {
  const each = envelopes.map((label, index) => {
    const picked = index === view.envelope;
    return html(
      "li",
      { class: picked ? "picked" : false },
      html("span", { class: "envelope" }, html("b", {}, label)),
      html("small", {}, opened.length ? figures(opened[index]) : picked ? _("Picked") : ""),
    );
  });
  return html("ul", { class: "envelopes", "aria-label": _("The envelopes") }, ...each);
}

/**
 * @param {Scene} scene
 * @param {Fields[]} best
 */
function wording(scene, best) {
  const { rules, view, names } = scene;
  const billed = billing(scene);
  if (view.stage === "over" && view.winner !== null) {
    // As the host gives it, with any bonus. A computer has only its bank.
    const won = (view.owed.length ? view.owed : view.prizes)[view.winner];
    const total = money(rules, view.seats[view.winner].banked ?? 0);
    const note = won ? prize(rules, won) : total;
    return { ...billed, above: _("Our winner"), title: names[view.winner], note };
  }
  if (hasEnded(view) && best.length) {
    const [above, title] =
      best.length > 1
        ? [_("Level at the top"), ngettext("%(num)s winner", "%(num)s winners", best.length)]
        : [_("Our winner"), best[0].name];
    return { art: "trophy", above, title, note: money(rules, best[0].points) };
  }
  return { ...billed, above: view.question === "deal" ? _("Coming up") : "" };
}

export class SegmentCard extends HTMLElement {
  /** @type {Fields[]} whoever leads a crowd */ best = [];

  /** @param {Scene} scene */
  show(scene) {
    const { view, opened } = scene;
    const words = wording(scene, this.best);
    const withEnvelopes = opened.length || (view.stage === "bonus" && scene.envelopes.length);
    const before = this.textContent;
    redraw(this, [words, view.envelope, opened], () => [
      art(words.art),
      html("p", { class: "above" }, words.above),
      headline(words.title),
      html("p", { class: "note" }, words.note),
      withEnvelopes ? envelopes(scene) : "",
    ]);
    if (before !== this.textContent) move(this, { scale: [0.6, 1.05, 1] }, { duration: 400 });
  }
}

customElements.define("segment-card", SegmentCard);
