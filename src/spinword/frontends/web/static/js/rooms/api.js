// The room's HTTP calls that its menu makes.

import { find, onSubmit, write } from "../dom.js";
import { _, LANGUAGE } from "../language.js";

/**
 * Tells the player if it is refused.
 * @param {string} method
 * @param {string} url
 * @param {object} body
 * @returns {Promise<boolean>} whether it was done
 */
export async function ask(method, url, body) {
  const told = find(find("#menu", HTMLDialogElement).open ? "#told-in-menu" : "#told");
  const headers = { "content-type": "application/json" };
  try {
    const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
    write(told, response.ok ? "" : (await response.json()).detail, LANGUAGE);
    return response.ok;
  } catch {
    write(told, _("That did not reach the server: try again in a moment."), LANGUAGE);
    return false;
  }
}

/** @param {string} code */
export function wireRenaming(code) {
  onSubmit(find("#rename", HTMLFormElement), async ({ name }) => {
    // The socket read the old name from the cookie as it opened.
    if (await ask("PUT", `/api/rooms/${code}/me`, { name })) location.reload();
  });
}
