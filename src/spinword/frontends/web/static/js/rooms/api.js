// A room's HTTP calls. A name lives in the cookie, which only these can set, and which a socket
// reads as it opens.

import { find, onSubmit, write } from "../dom.js";
import { _, LANGUAGE } from "../language.js";

const PATIENCE_MS = 20_000;
/** @type {Promise<unknown>} */ let latest = Promise.resolve();

/**
 * One at a time: until the first answer brings the cookie, a second tap would be a second person.
 * @param {string} method
 * @param {string} url
 * @param {object} [body]
 */
export function call(method, url, body) {
  const answer = latest.then(async () => {
    try {
      const response = await fetch(url, {
        method,
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const { text, detail } = await response.json();
      const refusal = response.headers.get("x-spinword-refusal");
      return { ok: response.ok, text: text ?? detail, refusal };
    } catch {
      const text = _("That did not reach the server: try again in a moment.");
      return { ok: false, text, refusal: null };
    }
  });
  latest = answer;
  return answer;
}

/** @param {string} text for this player alone, in the menu while that is open */
export function tell(text, language = LANGUAGE) {
  const { open } = find("#menu", HTMLDialogElement);
  write(find("#told-in-menu"), open ? text : "", language);
  write(find("#told"), open ? "" : text, language);
}

/**
 * Tells the player if it is refused.
 * @param {string} method
 * @param {string} url
 * @param {object} body
 * @returns {Promise<boolean>} whether it was done
 */
export async function ask(method, url, body) {
  const { ok, text } = await call(method, url, body);
  tell(ok ? "" : text);
  return ok;
}

/** @param {string} code */
export function wireRenaming(code) {
  onSubmit(find("#rename", HTMLFormElement), async ({ name }) => {
    if (await ask("PUT", `/api/rooms/${code}/me`, { name })) location.reload();
  });
}
