// Keeps a second tap off whatever the first one has put under the finger, for every control.
//
// When a control comes up where a finger has just been, the page takes no taps for a moment.
// Keys are never held up, nor is a run of taps on controls that were there already.

const CONTROLS = "button, a, summary, select";
const WATCH_MS = 1500;
const DEAF_MS = 450;
const WOBBLE_PX = 24;

let finger = { x: 0, y: 0, at: -Infinity };
/** @type {Element[]} */ let near = [];
let timer = 0;
const page = document.documentElement;

function nearTheFinger() {
  const { x, y } = finger;
  const controls = [...document.querySelectorAll(CONTROLS)].filter((control) => {
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    return width && Math.max(left - x, x - right, top - y, y - bottom) < WOBBLE_PX;
  });
  return [...controls, ...document.querySelectorAll("dialog[open]")]; // a tap anywhere can shut one
}

function goDeaf() {
  clearTimeout(timer);
  page.classList.add("deaf");
  timer = setTimeout(() => page.classList.remove("deaf"), DEAF_MS);
}

function look() {
  if (performance.now() - finger.at > WATCH_MS) return;
  const before = near;
  near = nearTheFinger();
  const gone = before.some((control) => !control.getClientRects().length);
  const come = near.filter((control) => !before.includes(control));
  if (come.some((control) => control.matches(".buzzer"))) return; // it is a race
  if (gone || come.length) goDeaf();
}

/** @param {MouseEvent} event */
function tapped(event) {
  if (!event.detail) return; // it came from a key
  if (event.target === page && page.classList.contains("deaf")) {
    event.preventDefault(); // or it would take the focus, and a phone's keyboard with it
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    finger = { x: event.clientX, y: event.clientY, at: performance.now() };
    near = nearTheFinger();
  } else {
    finger.at = -Infinity; // a press that has been let through must not lose its click
  }
}

export function guardTaps() {
  addEventListener("mousedown", tapped, true);
  addEventListener("click", tapped, true);
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "open"] };
  new MutationObserver(look).observe(document.body, changes);
  goDeaf(); // the tap that opened this page may have had a second
}
