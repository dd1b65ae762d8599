// Shows teams, a queue and a tournament beside the game. Their code is fetched once there is one.

import { loadStyles } from "../dom.js";

/** @import {Panels} from "./panels.js" */

/** @type {Promise<[typeof import("./teams.js"), typeof import("./notices.js"), unknown]>} */
let loading;

/**
 * @param {Panels} panels
 * @param {() => number} now
 * @param {{you: string, pick: ((colour: string) => void) | null}} [player] not on a big screen
 */
export async function drawBeside(panels, now, player) {
  const { sides, queue, tournament } = panels;
  if (!loading && !(sides || tournament || queue?.size || queue?.closed || queue?.raffle)) return;
  loading ??= Promise.all([import("./teams.js"), import("./notices.js"), loadStyles("gatherings")]);
  const [{ drawTeams }, { drawNotices }] = await loading;
  drawTeams(panels.teams, player?.you ?? "", player?.pick ?? null);
  drawNotices(panels, now, player?.you ?? "");
}
