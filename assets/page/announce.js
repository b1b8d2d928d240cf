// What is heard, felt and read out when one page follows another.

import { shake } from "./board.js";
import { play } from "./cues.js";
import { $ } from "./dom.js";
import { HURRY_SECONDS } from "./people.js";
import { words } from "./words.js";

const AFTER_MOVE_SECONDS = 0.25; // so that the move and the turn are heard apart

const clock = (page) => page?.cards.find((card) => card.clock !== null)?.clock;
const texts = (page) => page?.lines.map(({ text }) => text) ?? [];
const withoutNumbers = (text) => text?.replace(/\d+/g, ""); // a countdown is said once
const fullStop = (text) => (/\p{Script=Han}$/u.test(text) ? "。" : ".");
const sentence = (text) => (/\p{P}$/u.test(text) ? text : text + fullStop(text));

export function speak(...texts) {
  const line = document.createElement("p");
  line.textContent = texts.filter(Boolean).map(sentence).join(" ");
  if (line.textContent) $("spoken").append(line);
  while ($("spoken").children.length > 2) $("spoken").firstChild.remove();
}

/** `before` is null for a player's first page, and `change` if nothing has happened on the board. */
export function announce(page, before, change) {
  const isNew = (field) => page[field] !== before?.[field];
  const ends = page.ending && isNew("ending");
  const turnComes = page.my_turn && (isNew("my_turn") || page.step[0] !== before.step[0]);
  const isStopped = page.board?.stop && `${page.step}` !== `${before?.step}`;
  if (change) play(change.cue);
  if (change?.cue === "slip") shake(change.cell);
  if (page.moment === "up" && isNew("moment")) play("up");
  else if (page.moment === "end" && isNew("moment")) play(page.ending === "champion" ? "champion" : "end");
  else if (ends && before) play(page.ending);
  else if (isStopped) play("offer");
  else if (turnComes) play("turn", change ? AFTER_MOVE_SECONDS : 0);
  else if (clock(page) <= HURRY_SECONDS && clock(page) !== clock(before)) play("tick");

  const scores = page.cards.map(({ person, score }) => words("score", { name: person.name, score }));
  const isLeaving = page.board?.pulsing && change && page.my_turn;
  speak(
    change?.text,
    isNew("headline") && page.headline,
    withoutNumbers(page.note) !== withoutNumbers(before?.note) && page.note,
    isLeaving && document.querySelector(".pulsing").getAttribute("aria-label"),
    ...(ends ? scores : []),
    isStopped && page.board.stop.advice,
    ...texts(page).filter((text) => !texts(before).includes(text)),
    page.guesses.length > 0 && !before?.guesses.length && words("guess"),
  );
}
