// The window for the projector. Dragging it there gives it the keyboard, so it passes keys back.

import { find, keepFocusOff } from "../dom.js";

/**
 * On the host's page.
 * @param {HTMLAnchorElement} link
 * @param {() => void} opened
 */
export function wireProjector(link, opened) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    open(`${link.href}#projector`, link.pathname, "popup,width=1024,height=768");
    opened();
  });
  addEventListener("message", ({ origin, data }) => {
    if (origin === location.origin) dispatchEvent(new KeyboardEvent("keydown", data));
  });
}

/** In the projector's window. */
export function passKeysBack() {
  if (!window.opener || location.hash !== "#projector") return;
  keepFocusOff(find(".tools"));
  addEventListener("keydown", (event) => {
    const { key, code, repeat, ctrlKey, metaKey, altKey, shiftKey, target } = event;
    const own = target instanceof Element && target.matches("a, button, summary");
    if (key === "Escape" || (own && ["Enter", " "].includes(key))) return;
    const pressed = { key, code, repeat, ctrlKey, metaKey, altKey, shiftKey };
    window.opener?.postMessage(pressed, location.origin);
  });
}
