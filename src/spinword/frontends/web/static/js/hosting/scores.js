// The form in which a host corrects the scores.

import { find, html, onSubmit } from "../dom.js";
import { _ } from "../language.js";

/** @import {Scene} from "../scenes.js" */
/** @import {Act} from "./acts.js" */

const MOST = 100_000_000;
const dialog = find("#scores", HTMLDialogElement);
const rows = find("#scores tbody");

/**
 * @param {string} label
 * @param {number} value
 */
function cell(label, value, hidden = false) {
  const limits = { min: 0, max: MOST, required: true, inputmode: "numeric" };
  return html(
    "td",
    { hidden },
    html("input", { type: "number", "aria-label": label, value, ...limits }),
  );
}

/** @param {Scene} scene */
export function editScores({ names, view }) {
  const inRound = view.stage === "round" && !["deal", "end"].includes(view.question);
  find("#this-round").hidden = !inRound;
  rows.replaceChildren(
    ...view.seats.map(({ banked = 0, round_money = 0 }, seat) => {
      const name = names[seat];
      return html(
        "tr",
        {},
        html("th", { scope: "row" }, name),
        cell(_("%(name)s: banked", { name }), banked),
        cell(_("%(name)s: this round", { name }), inRound ? round_money : 0, !inRound),
      );
    }),
  );
  dialog.showModal();
  rows.querySelector("input")?.select();
}

/** @param {(act: Act) => void} act */
export function wireScores(act) {
  find("#keep-scores").addEventListener("click", () => dialog.close());
  onSubmit(find("#scores form", HTMLFormElement), () => {
    dialog.close();
    for (const [seat, row] of [...rows.children].entries()) {
      const fields = [...row.querySelectorAll("input")];
      const [banked, round_money] = fields.map((field) => field.valueAsNumber);
      if (fields.some((field) => field.value !== field.defaultValue)) {
        act({ do: "score", seat, banked, round_money });
      }
    }
  });
}
