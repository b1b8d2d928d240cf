// The players on a page: in the lobby, at the board, to be backed, and in the result.

import { press } from "./buttons.js";
import { $, drawList, writeParts } from "./dom.js";
import { drawPerson } from "./faces.js";
import { words } from "./words.js";

export const HURRY_SECONDS = 3;

const bySide = ({ side, person }) => [side, person.name];

export function draw(page) {
  drawList($("star"), "portrait", page.star ? [page.star] : [], ({ name }) => name, drawPerson);
  drawList($("people"), "person", page.people, ({ name }) => name, (item, person) => {
    drawPerson(item, person);
    item.classList.toggle("is-leader", person.is_leader);
  });
  drawList($("standings"), "row", page.standings, ({ person }) => person.name, (item, row) => {
    drawPerson(item, row.person);
    writeParts(item, { place: row.place, wins: row.wins });
    item.setAttribute("aria-current", row.is_you);
  });
  drawList($("awards"), "award", page.awards, ({ title }) => title, (item, { title, text, person }) => {
    drawPerson(item, person);
    writeParts(item, { title, text });
  });
  drawCards(page);
}

/** The guesses take the cards' place. If they are for the same two, they show what the cards do. */
function drawCards({ cards, guesses, star }) {
  const areSameTwo = guesses.every(({ person }, index) => person.name === cards[index]?.person.name);
  $("guessing").hidden = guesses.length === 0;
  drawList($("cards"), "card", guesses.length || star ? [] : cards, bySide, (element, card) => {
    drawCard(element, card, card);
    element.classList.toggle("lit", card.lit);
  });
  drawList($("guesses"), "guess", guesses, bySide, (button, guess) => {
    if (!button.firstChild) button.append(...$("card").content.firstElementChild.cloneNode(true).children);
    drawCard(button, guess, areSameTwo ? cards[guesses.indexOf(guess)] : {});
    button.dataset.guess = guess.side;
    button.classList.toggle("lit", guess.is_chosen);
    button.setAttribute("aria-pressed", guess.is_chosen);
    button.onclick = () => press(guess.command, button);
  });
}

function drawCard(element, { side, person }, { score = "", footer = "", clock = null, pips }) {
  const label = (name, text) => element.querySelector(name).setAttribute("aria-label", text);
  const [filled, count] = pips ?? [0, 0];
  drawPerson(element, person, side);
  writeParts(element, { score, footer, clock: clock ?? "" });
  element.classList.toggle("hurried", clock !== null && clock <= HURRY_SECONDS);
  label(".side", side);
  label(".away", words("away"));
  label(".clock", words("seconds", { count: clock }));
  label(".pips", words("pips", { filled, count }));
  drawList(element.querySelector(".pips"), "pip", [...Array(count).keys()], String, (pip, index) => {
    pip.classList.toggle("filled", index < filled);
  });
}
