// Decides which taps count, for every button on the page.

const DOUBLE_TAP_MS = 500;
const CLICK_MS = 100; // a click follows the lifting of its finger within this time

let last = { control: null, at: -Infinity }; // the last tap that counted
let touched = null; // the button that the finger came down on
let liftTimer;

/** Soon after a tap, only another cell counts: anything else may be what that tap uncovered. */
export function counts(control, event) {
  const isOtherCell = control !== last.control && control.dataset.cell && last.control?.dataset.cell;
  const isTooSoon = event.timeStamp - last.at < DOUBLE_TAP_MS && !isOtherCell;
  if (isTooSoon || control.classList.contains("sent")) return false;
  last = { control, at: event.timeStamp };
  return true;
}

/** Lights the controls, which take no more taps, until `answer` comes. */
export async function showSent(answer, ...controls) {
  for (const control of controls) control.classList.add("sent");
  await answer;
  for (const control of controls) control.classList.remove("sent");
}

addEventListener("pointerdown", ({ target }) => {
  clearTimeout(liftTimer);
  touched = target.closest("button");
}, true);

for (const lift of ["pointerup", "pointercancel"]) {
  addEventListener(lift, () => (liftTimer = setTimeout(() => (touched = null), CLICK_MS)), true);
}

addEventListener("click", (event) => {
  const control = event.target.closest("button:not([data-repeats])");
  const cameUnderFinger = touched && touched !== control;
  touched = null;
  if (control && (cameUnderFinger || !counts(control, event))) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);
