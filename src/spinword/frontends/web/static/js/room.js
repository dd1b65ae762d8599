// A player's page: the stage, with the buttons and the menu.

import { missed, remember, remembered } from "./controls/missed.js";
import { Pad } from "./controls/pad.js";
import { Seating } from "./controls/seating.js";
import { guardTaps } from "./controls/taps.js";
import { Teammate } from "./controls/teammate.js";
import { onlyComputers, RecentMoves } from "./controls/waiting.js";
import { find, keepFocusOff, onSubmit } from "./dom.js";
import { _, languageOf, woven } from "./language.js";
import { goLive } from "./live.js";
import { call, tell } from "./rooms/api.js";
import { wireSound } from "./sound.js";
import { Stage } from "./stage/stage.js";

/** @import {Fields, Scene, View} from "./scenes.js" */

const READING_MS = 8000;

const stage = new Stage();
const seating = new Seating(stage.code, send);
const pad = new Pad(send, tell);
const teammate = new Teammate();
const menu = find("#menu", HTMLDialogElement);
const recent = new RecentMoves();
const skip = find("#skip");
let lastSeen = remembered();
/** @type {View | null} */ let skippedFrom = null;
/** @type {Record<string, string | number> | null} */ let lastMove = null;
/** @type {Scene | null} on the stage, unless a move is being shown */ let atRest = null;
let stepIn = 0;
let reconnected = false;
let keepToldUntil = 0;
let seatAsked = false; // a second asking would only be refused
let rematchAsked = false; // and not yet answered
const connection = goLive(stage, {
  heard,
  wait() {
    atRest = null;
    pad.hide();
    find(".seating").hidden = true;
  },
  cutOff() {
    skip.hidden = true;
    if (lastMove) tell(_("Your move may not have arrived. It will be sent again."));
  },
  shown(scene) {
    const moved = scene.view.cue !== seating.scene?.view.cue;
    if (moved && !menu.open && Date.now() > keepToldUntil) tell("");
    if (scene.view.game !== seating.scene?.view.game) rematchAsked = false;
    seating.scene = scene;
    find(".seating").hidden = false;
    seating.draw();
    atRest = scene;
    offerMoves();
    recent.add(scene);
    catchUp(scene);
  },
});

/**
 * A host may keep some moves, or all, for calling out.
 * @param {View} view
 * @param {string[]} legal
 */
const onPhone = ({ phones = "on" }, legal) =>
  legal.filter((verb) => phones === "on" || (phones === "buzzers" && verb === "buzz"));

function offerMoves() {
  clearTimeout(stepIn);
  if (!atRest) return;
  const { view } = atRest;
  const seat = view.seats.findIndex(({ player }) => player === stage.contestant);
  const wait = teammate.wait(view, stage.you, connection.now());
  if (wait && Number.isFinite(wait)) stepIn = setTimeout(offerMoves, wait);
  pad.show(atRest, wait ? [] : onPhone(view, view.legal[seat] ?? []));
  skip.hidden = seat < 0 || !onlyComputers(view);
}

/** @param {Scene} scene */
function catchUp(scene) {
  const { view } = scene;
  const unanswered = lastMove?.game === view.game && lastMove.cue === view.cue;
  // A move names its question, so one that did arrive after all counts only once.
  if (scene.cut && reconnected && lastMove && unanswered) send(lastMove);
  else if (scene.cut && lastMove) tell("");
  if (!unanswered) lastMove = null;
  if (scene.cut) {
    tellMissed(_("While you were away: %(news)s."), lastSeen, scene);
    reconnected = false;
  }
  if (!onlyComputers(view)) {
    tellMissed(_("Skipped: %(news)s."), skippedFrom, scene);
    skippedFrom = null;
  }
  lastSeen = view;
  if (seating.seat >= 0 || stage.team) remember(view);
}

/**
 * @param {string} sentence
 * @param {View | null} since
 * @param {Scene} scene
 */
function tellMissed(sentence, since, scene) {
  const news = since && missed(since, scene, stage.contestant);
  if (!news) return;
  tell(woven(sentence, { news }).join(""));
  keepToldUntil = Date.now() + READING_MS;
}

/** @param {Record<string, string | number>} request */
function send(request) {
  const went = connection.send(request);
  if (went && "cue" in request) lastMove = request;
  tell(went ? "" : _("There is no connection, so that was not sent."));
  return went;
}

/** @param {Fields} frame */
function heard(frame) {
  if (frame.type === "hello" || frame.type === "reply") rematchAsked = false;
  if (frame.type === "hello") {
    Object.assign(seating, { hello: frame, you: null });
    find(".seating").hidden = false;
    stage.you = "";
    reconnected = true;
    pad.reopen();
  } else if (frame.type === "you") {
    seating.you = frame;
    stage.you = frame.player;
  } else if (frame.type === "reply" && frame.text) {
    tell(frame.text, languageOf(frame));
    if (frame.refusal) {
      lastMove = null;
      pad.reopen();
    }
  }
  teammate.take(frame);
  stage.team = teammate.contestant(stage.you);
  if (frame.type === "teams" && atRest) {
    stage.podiums.show(atRest, stage.contestant);
    offerMoves();
  }
  if (frame.type === "hello" || frame.type === "you") seating.draw();
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<void>}
 */
async function changeName(method, path, body) {
  const { ok, text, refusal } = await call(method, `/api/rooms/${stage.code}/${path}`, body);
  if (refusal === "still_owed" && confirm([text, _("Erase your name anyway?")].join(" "))) {
    return changeName(method, `${path}?anyway=true`);
  }
  tell(text);
  if (ok) connection.open();
}

/** @param {string} selector */
const form = (selector) => find(selector, HTMLFormElement);

onSubmit(form("#join"), async ({ name, phrase }) => {
  if (seating.scene?.view.phones) return find("#sides button").focus(); // a team is still to pick
  const rematch = seating.rematch();
  if (rematchAsked) return;
  if (rematch.length) rematchAsked = rematch.every(send);
  else if (!seatAsked) {
    seatAsked = true;
    await changeName("POST", "seats", { name: seating.you ? "" : name, phrase });
    seatAsked = false;
  }
});
onSubmit(
  form("#sub"),
  ({ seat, level }) => send({ do: "sub", with: `${seat} ${level}` }) && menu.close(),
);
for (const selector of ["#wallet", "#claim"]) {
  onSubmit(form(selector), ({ address }) => send({ do: "wallet", with: String(address).trim() }));
}

for (const button of document.querySelectorAll("button[data-ask]")) {
  button.addEventListener("click", () => {
    const question = button.getAttribute("data-confirm");
    if (question && !confirm(question)) return;
    const command = button.getAttribute("data-ask") ?? "";
    if (command === "erase") return changeName("DELETE", "me");
    if (command !== "balance") menu.close();
    send({ do: command });
  });
}

for (const button of document.querySelectorAll("button[data-copy]")) {
  button.toggleAttribute("hidden", !navigator.clipboard); // it needs https or localhost
  button.addEventListener("click", () =>
    navigator.clipboard.writeText(button.getAttribute("data-copy") ?? "").then(
      () => tell(_("The link is copied.")),
      () => tell(_("This browser would not copy it: select the link instead.")),
    ),
  );
}

find("#open-menu").addEventListener("click", () => {
  menu.showModal();
  tell("");
});
menu.addEventListener("click", ({ target }) => target === menu && menu.close());
menu.addEventListener("close", () => pad.takeFocus());
skip.addEventListener("click", () => {
  if (send({ do: "hurry" })) skippedFrom ??= lastSeen;
});
keepFocusOff(find(".tools"), skip);
guardTaps();
wireSound(find("#sound"), false);
