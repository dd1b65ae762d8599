import { write } from "../dom.js";
import { _, ngettext } from "../language.js";
import { play } from "../sound.js";
import { minutes } from "../words.js";

/** @import {View} from "../scenes.js" */

const LAST_SECONDS = 5;
const LONGEST_SHOWN = 599; // 9:59 is as much as the ring holds
const FOR_EVERYONE = ["join", "vote", "last-answers"];

export class GameClock extends HTMLElement {
  #timer = 0;

  /**
   * @param {View} view
   * @param {() => number} now the server's time
   */
  run(view, now) {
    this.stop();
    const { deadline, seconds } = view;
    const waited = view.control !== null || FOR_EVERYONE.includes(view.question) || view.hold;
    if (deadline === null || !waited) return;
    const tick = () => {
      const ms = Math.max(deadline - now(), 0);
      const left = Math.min(Math.ceil(ms / 1000), seconds);
      if (left > LONGEST_SHOWN) {
        this.#timer = setTimeout(tick, Math.min(ms - LONGEST_SHOWN * 1000, 60_000));
        return;
      }
      const text = left < 100 ? String(left) : minutes(left);
      const urgent = left <= LAST_SECONDS && left < seconds;
      if (urgent && left && text !== this.textContent) play("tick");
      write(this, text);
      this.ariaLabel = ngettext("%(num)s second left", "%(num)s seconds left", left);
      this.dataset.state = urgent ? "urgent" : left < 100 ? "running" : "long";
      this.style.setProperty("--left", String(left / seconds));
      if (ms) this.#timer = setTimeout(tick, (ms % 1000) + 5);
    };
    tick();
  }

  stop() {
    clearTimeout(this.#timer);
    delete this.dataset.state;
    this.ariaLabel = _("No clock is running");
    this.style.setProperty("--left", "0");
    write(this, "");
  }
}

customElements.define("game-clock", GameClock);
