// The players on a page: in the lobby, at the board, to be backed, and in the standings.

import { press } from "./buttons.js";
import { $, drawList, write, writeParts } from "./dom.js";
import { drawPerson } from "./faces.js";
import { words } from "./words.js";

export const HURRY_SECONDS = 3;

const byName = ({ name }) => name;
const bySide = ({ side, person }) => [side, person.name];

export function draw(page) {
  drawList($("star"), "portrait", page.star ? [page.star] : [], byName, drawPerson);
  drawList($("people"), "person", page.people, byName, (item, person) => {
    drawPerson(item, person);
    item.classList.toggle("is-leader", Boolean(person.is_leader));
  });
  drawRows($("standings"), page.standings, page.you);
  drawList($("sections"), "section", page.sections, ({ title }) => title, (section, { title, lists }) => {
    write(section.firstChild, title);
    drawList(section.lastChild, "list", lists, () => "", (list, rows) => drawRows(list, rows, page.you));
  });
  drawList($("awards"), "award", page.awards, ({ title }) => title, (item, { title, text, people }) => {
    writeParts(item, { title, text });
    drawList(item.querySelector(".holders"), "holder", people, byName, drawPerson);
  });
  drawCards(page);
}

function drawRows(list, rows, you) {
  drawList(list, "row", rows, ({ person }) => person.name, (item, { place, person, wins, is_out }) => {
    drawPerson(item, person);
    writeParts(item, { place, wins: wins ?? "" });
    item.classList.toggle("is-out", is_out);
    item.setAttribute("aria-current", Boolean(person.face) && person.name === you?.name);
  });
}

/** The guesses, or the star, take the cards' place. */
function drawCards({ cards, guesses, star }) {
  $("guessing").hidden = guesses.length === 0;
  drawList($("cards"), "card", guesses.length || star ? [] : cards, bySide, drawCard);
  drawList($("guesses"), "guess", guesses, bySide, (button, { side, person, command, is_chosen }) => {
    drawPerson(button, person, side);
    button.dataset.guess = side;
    button.classList.toggle("lit", is_chosen);
    button.setAttribute("aria-pressed", is_chosen);
    button.onclick = () => press(command, button);
  });
}

function drawCard(element, { side, person, score, lit, footer, clock, pips }) {
  const label = (name, text) => element.querySelector(name).setAttribute("aria-label", text);
  const [filled, count] = pips ?? [0, 0];
  drawPerson(element, person, side);
  writeParts(element, { score, footer, clock: clock ?? "" });
  element.classList.toggle("lit", lit);
  element.classList.toggle("hurried", clock !== null && clock <= HURRY_SECONDS);
  label(".side", side);
  label(".clock", words("seconds", { count: clock }));
  label(".pips", words("pips", { filled, count }));
  drawList(element.querySelector(".pips"), "pip", [...Array(count).keys()], String, (pip, index) => {
    pip.classList.toggle("filled", index < filled);
  });
}
