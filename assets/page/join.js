// The form for a name and a face, with which a player joins and later changes them.

import { $, drawList, write } from "./dom.js";
import { drawFace, drawPerson } from "./faces.js";
import { send } from "./link.js";
import { keptName, setLimit, setName } from "./name.js";
import { recall, remember } from "./storage.js";
import { showSent } from "./taps.js";
import { words } from "./words.js";

const offered = new Map(); // by name. One who is taken keeps the place, so that no other moves into it

let faces = [];
let chosen = null; // with none, the host gives the face that it remembers for the name

export function reset(person) {
  offered.clear();
  chosen = person?.face ?? null;
  if (person) setName(person.untranslated ? "" : person.name);
}

export function draw(page) {
  faces = page.faces;
  setLimit(page.max_name);
  write($("join"), page.button);
  write($("door-terms"), page.terms);
  write($("door-rules"), page.rules);
  for (const person of page.names) offered.set(person.name, person);
  $("offers").hidden = offered.size === 0;
  drawList($("names"), "offer", [...offered.values()], ({ name }) => name, (button, person) => {
    drawPerson(button, person);
    button.dataset.id = `join as ${person.untranslated || person.name}`;
    button.disabled = !page.names.includes(person);
    button.onclick = () => join(person.untranslated || person.name, null, button);
  });
  drawChoice();
}

/** The host will remember it too, so next time the form shows the face that this name will get. */
export function rememberFace({ name, face }) {
  remember(`face ${name.toLowerCase()}`, face);
}

function shownFace() {
  const known = [...offered.values()].find(({ name }) => name.toLowerCase() === keptName().toLowerCase());
  return [chosen, known?.face, recall(`face ${keptName().toLowerCase()}`)].find((face) => faces.includes(face)) ?? faces[0];
}

function drawChoice() {
  $("chooser").hidden = faces.length === 0;
  if (faces.length === 0) return;
  const face = shownFace(), number = faces.indexOf(face) + 1;
  $("chooser").dataset.tone = face;
  write($("face-number"), words("faceNumber", { number, count: faces.length }));
  drawFace($("chosen-face"), face);
}

function step(by) {
  chosen = faces.at((faces.indexOf(shownFace()) + by) % faces.length);
  drawChoice();
}

function join(name, face, button) {
  setName(remember("name", name));
  return showSent(send({ name, face }), button);
}

/** Calls `answered` each time that the host has dealt with the form. */
export function onAnswer(answered) {
  $("form").onsubmit = (event) => {
    event.preventDefault();
    join(keptName(), faces.includes(chosen) ? chosen : null, $("join")).then(answered);
  };
}

$("previous-face").onclick = () => step(-1);
$("next-face").onclick = () => step(1);
$("name").addEventListener("input", drawChoice);
