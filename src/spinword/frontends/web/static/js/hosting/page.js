// The host's page: the show, with the controls under it.

import { guardTaps } from "../controls/taps.js";
import { find, keepFocusOff, wireFullScreen, write } from "../dom.js";
import { drawBeside } from "../gatherings/beside.js";
import { Panels } from "../gatherings/panels.js";
import { _, LANGUAGE } from "../language.js";
import { goLive } from "../live.js";
import { hasEnded, SceneBuilder } from "../scenes.js";
import { hush, wireSound } from "../sound.js";
import { Stage } from "../stage/stage.js";
import { Acts } from "./acts.js";
import { Desk } from "./desk.js";
import { showPeople } from "./people.js";
import { wireProjector } from "./projector.js";
import { editScores, wireScores } from "./scores.js";
import { Secret } from "./secret.js";

/** @import {Fields, Scene} from "../scenes.js" */
/** @import {Act} from "./acts.js" */

const stage = new Stage();
const builder = new SceneBuilder();
const panels = new Panels();
const secret = new Secret();
const acts = new Acts((request) => connection.send(request), tell);
const desk = new Desk(act, tell);
const menu = find("#menu", HTMLDialogElement);
const root = find(".desk");
/** @type {Scene | null} ahead of the stage, while a move is being shown */ let latest = null;
let sequence = 0;
const connection = goLive(
  stage,
  {
    heard,
    wait: () => root.setAttribute("data-showing", ""),
    cutOff: () => acts.cutOff(),
    shown({ view }) {
      if (view !== latest?.view) return;
      root.removeAttribute("data-showing");
      draw();
    },
  },
  "?host",
);

/** @param {string} text */
function tell(text, language = LANGUAGE) {
  write(find("#told"), text, language);
}

/** @param {Act} wanted */
function act(wanted) {
  if (wanted.do !== "score") acts.add(wanted);
  else if (latest) editScores(latest);
}

/** @param {Fields} frame */
function heard(frame) {
  latest = builder.take(frame) ?? latest;
  acts.take(frame);
  if (panels.take(frame)) drawBeside(panels, connection.now);
  if (frame.type !== "console") return;
  sequence = frame.sequence;
  secret.take(frame);
  desk.know(latest, frame);
  if (!latest) root.removeAttribute("data-showing");
  if (!root.hasAttribute("data-showing")) draw();
}

function draw() {
  desk.draw();
  if (!latest) return;
  const { view } = latest;
  const ended = hasEnded(view);
  Object.assign(root.dataset, { game: view.game, sequence, question: view.question });
  for (const link of ["#summary", "#so-far"]) {
    find(link).setAttribute("href", `/rooms/${stage.code}/games/${view.game}/summary`);
  }
  find("#summary").hidden = !ended;
  for (const live of ["#phones", "#stop", "#restart"]) find(live).hidden = ended;
  find(`#phones [value=${view.phones}]`, HTMLInputElement).checked = true;
}

/**
 * @param {string} selector
 * @param {string} question
 * @param {string} step
 */
function onceConfirmed(selector, question, step) {
  find(selector).addEventListener("click", () => {
    if (!confirm(question)) return;
    menu.close();
    acts.add({ do: step });
  });
}

onceConfirmed(
  "#restart",
  _("Start again from the first puzzle, with no scores? This cannot be undone."),
  "restart",
);
onceConfirmed("#stop", _("Stop this game for everyone?"), "stop");
document.querySelector("#new-link")?.addEventListener("submit", (event) => {
  const question = _("The old link will stop working, for every phone that has used it. Go on?");
  if (!confirm(question)) event.preventDefault();
});
find("#phones").addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) acts.add({ do: "phones", text: target.value });
});

function openMenu() {
  menu.showModal();
  showPeople(`/api/rooms/${stage.code}/roster`);
}

find("#open-menu").addEventListener("click", openMenu);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  openMenu();
});
menu.addEventListener("click", ({ target }) => target === menu && menu.close());
menu.addEventListener("close", () => {
  for (const part of menu.querySelectorAll("details")) part.open = false;
});
keepFocusOff(find(".tools"), root);
wireProjector(find("#projector", HTMLAnchorElement), () => {
  menu.close();
  hush(find("#sound"));
});
wireScores((score) => acts.add(score));
wireFullScreen(find("#full-screen"));
wireSound(find("#sound"), false);
guardTaps();
