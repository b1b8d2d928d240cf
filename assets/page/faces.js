// The game's own faces, as neon tubes: each line is drawn in colour, and again as a white core.

import { write } from "./dom.js";

const sprites = new Map(); // a promise of each face's SVG

async function load(face) {
  const answer = await fetch(`/page/${face}.svg`);
  if (!answer.ok) throw new Error(answer.statusText);
  return new DOMParser().parseFromString(await answer.text(), "image/svg+xml").documentElement;
}

export async function drawFace(element, face, mood = "calm") {
  const look = `${face} ${mood}`;
  if (element.dataset.look === look) return;
  element.dataset.look = look;
  if (!sprites.has(face)) sprites.set(face, load(face));
  const sprite = await sprites.get(face).catch(() => null);
  if (!sprite) {
    sprites.delete(face); // the next page tries again
    delete element.dataset.look;
  } else if (element.dataset.look === look) {
    const tube = document.importNode(sprite, true);
    for (const part of tube.querySelectorAll(`[class]:not(.${mood})`)) part.remove();
    element.replaceChildren(tube, tube.cloneNode(true));
  }
}

/** Draws the `.face` and `.name` in `element`, which takes the colour of `side` or else their own. */
export function drawPerson(element, { name, face, mood, is_away = false, has_helper = false }, side) {
  element.dataset.tone = side?.toLowerCase() ?? face ?? "quiet";
  element.classList.toggle("is-away", is_away);
  element.classList.toggle("has-helper", has_helper);
  element.style.setProperty("--letters", [...name].length);
  write(element.querySelector(".name"), name);
  if (face) drawFace(element.querySelector(".face"), face, mood);
}
