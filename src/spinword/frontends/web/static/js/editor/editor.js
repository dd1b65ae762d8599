// The editor of a saved show: its parts put together, and the buttons that leave the page.

import { guardTaps } from "../controls/taps.js";
import { find, html, redraw, write } from "../dom.js";
import { _, ngettext } from "../language.js";
import { Draft, post } from "./draft.js";
import { List } from "./list.js";
import { Rows } from "./rows.js";
import { drawSettings, wireSettings } from "./settings.js";
import { tell } from "./telling.js";

const { dataset, textContent } = find("#state");
const draft = new Draft(dataset.show ?? "", JSON.parse(textContent ?? ""), Number(dataset.bytes));
const rows = new Rows(draft, Number(dataset.rows));
const list = new List(draft, rows);
const standard = find("#standard form", HTMLFormElement);
let triedToStart = location.hash === "#start";
let filling = false; // from a standard category

const blocking = () => draft.state.notes.filter((note) => note.blocks);

function draw() {
  const { state, trouble, saved } = draft;
  rows.draw();
  drawSettings(draft);
  write(find("#saving"), saved ? _("Saved") : trouble ? _("Not saved yet") : _("Saving…"));
  find("#saving").classList.toggle("saved", saved);
  const offline = _("No connection. Your changes are kept in this browser until it is back.");
  write(find("#unsaved"), trouble ? (trouble.status ? trouble.message : offline) : "");
  find("#rescue").hidden = trouble?.status !== 404;
  if (state.refused) tell(_("Some changes could not be made, because the editor is full."));
  state.refused = 0;
  for (const [use, link] of Object.entries(state.links)) {
    const input = find(`#${use}-link`, HTMLInputElement);
    if (input.value !== link) input.value = link;
  }
  find("#standard").hidden = !state.categories.length;
  redraw(find("#standard select"), state.categories, () =>
    state.categories.map((name) => html("option", {}, name)),
  );
  const faults = triedToStart || Object.keys(state.boards).length ? blocking() : [];
  const texts = faults.filter(({ field }) => !field).map(({ text }) => text);
  const marked = faults.length - texts.length;
  if (marked)
    texts.push(ngettext("Mend %(num)s mistake first.", "Mend %(num)s mistakes first.", marked));
  redraw(find("#start .notes"), texts, () =>
    texts.map((text) => html("li", { class: "problem" }, text)),
  );
}

/** Takes the maker to the first mistake, if there is one. */
async function mayStart() {
  triedToStart = true;
  if (draft.empty) await list.take();
  if (!(await draft.save())) return false;
  const [first] = blocking();
  if (first) tell(first.text);
  const wrong = document.querySelector("[aria-invalid=true]");
  if (wrong instanceof HTMLElement) wrong.focus();
  return !first;
}

/** @param {HTMLFormElement} form what it asks for must have every change in it */
function saveFirst(form) {
  /** @type {"" | "saving" | "saved"} */ let stage = "";
  form.onsubmit = async (event) => {
    if (stage === "saved") return;
    event.preventDefault();
    const question = event.submitter?.dataset.confirm;
    if (stage || (question && !confirm(question))) return;
    stage = "saving";
    const ready = await (form.id === "start" ? mayStart() : draft.save());
    if (ready) {
      stage = "saved";
      form.requestSubmit(event.submitter);
    }
    stage = "";
  };
}

standard.onsubmit = async (event) => {
  event.preventDefault();
  if (filling) return;
  filling = true;
  const query = new URLSearchParams(/** @type {any} */ (new FormData(standard)));
  await draft.save();
  try {
    const found = await post(`${draft.url}/standard?${query}`);
    if (found.length) rows.add(found);
    else tell(_("The show has all of that category already."));
  } catch (error) {
    tell(/** @type {Error} */ (error).message);
  }
  filling = false;
};

find("#rescue").onsubmit = () => {
  const { settings } = draft.state;
  const show = { spinword_show: 1, settings, rows: draft.rows.map(({ typed }) => typed) };
  const files = new DataTransfer();
  files.items.add(new File([JSON.stringify(show)], "show.json"));
  find("#rescue input", HTMLInputElement).files = files.files;
};

for (const button of document.querySelectorAll("[data-copies]")) {
  const link = find(`#${button.getAttribute("data-copies")}`, HTMLInputElement);
  button.addEventListener("click", () => {
    link.select();
    if (document.execCommand("copy")) tell(_("Copied.")); // the newer call needs HTTPS
  });
}

for (const form of document.forms) if ("savedFirst" in form.dataset) saveFirst(form);
guardTaps();
wireSettings(draft);
draft.addEventListener("change", draw);
draw();
