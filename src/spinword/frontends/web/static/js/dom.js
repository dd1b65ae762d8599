// Text only ever goes into the page as text nodes.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} name a drawing in templates/art.html */
export const art = (name) =>
  svg("svg", { class: "art", "aria-hidden": "true" }, svg("use", { href: `#art-${name}` }));

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}.`);
  return /** @type {T} */ (found);
}

/**
 * Leaves equal text alone, so that a live region does not say it twice.
 * @param {Element} element
 * @param {string} text
 * @param {string} [language] where that may not be the page's
 */
export function write(element, text, language) {
  if (language) element.setAttribute("lang", language);
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element afresh only when its facts change, which keeps focus and running animations.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => (Node | string)[]} draw
 */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...draw());
}

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const isStill = () => lessMotion.matches;

/**
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} options
 */
export const move = (element, keyframes, options) =>
  isStill() ? null : element.animate(keyframes, options);

/**
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, FormDataEntryValue>) => void} submit
 */
export const onSubmit = (form, submit) =>
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(form)));
  });

/**
 * A button that kept the focus after a click would take the Space and Enter meant for the game.
 * @param {HTMLElement[]} parts
 */
export function keepFocusOff(...parts) {
  for (const part of parts) part.addEventListener("mousedown", (event) => event.preventDefault());
}

/** @param {string} name a file in css/ */
export function loadStyles(name) {
  const { href } = new URL(`../css/${name}.css`, import.meta.url);
  const sheet = html("link", { rel: "stylesheet", href });
  document.head.append(sheet);
  return new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror }));
}

/** @param {HTMLElement} button */
export function wireFullScreen(button) {
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
}
