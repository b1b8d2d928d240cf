// Shows what the host sends, and sends back what is tapped. The rules are all in the host.

import * as board from "./board.js";
import * as cues from "./cues.js";
import { connect, randomHex } from "./link.js";

const REMARK_MS = 2600;
const GONE_MS = 60000;
const LONG_HEADLINE = 14;
const LAST_TICKS = 3;

const $ = (id) => document.getElementById(id);
const game = location.pathname.split("/")[1];

let page = null; // the last from the host
let trouble = null; // the headline and note that stand in for the page's while the link is down
let lostAt = null;
let remark = "", remarkTimer;

// A browser can refuse storage. The page then works until it is reloaded.
function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // see recall
  }
  return value;
}

// Drawing

function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function make(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function draw(change) {
  const isScreen = page?.type === "screen";
  $("door").hidden = isScreen;
  $("screen").hidden = !isScreen;
  const note = $(isScreen ? "note" : "door-note");
  write(note, remark || (trouble ?? page).note);
  note.classList.toggle("remark", Boolean(remark));
  if (isScreen) drawScreen(change);
  else drawDoor();
  board.enable(isScreen && page.my_turn && !trouble);
}

function drawDoor() {
  write($("door-title"), trouble?.headline ?? page.title);
  write($("join"), page?.button ?? "Join");
  $("form").hidden = Boolean(trouble?.isFinal);
}

function drawScreen(change) {
  const keepsResult = page.ending && trouble;
  const { headline, tone } = trouble && !keepsResult ? trouble : page;
  write($("headline"), headline);
  $("headline").dataset.tone = tone;
  $("headline").classList.toggle("long", headline.length > LONG_HEADLINE);
  write($("caption"), page.caption);
  $("leave").hidden = Boolean(trouble);
  $("stage").hidden = !page.board;
  $("screen").classList.toggle("no-board", !page.board);
  if (page.board) board.draw(page.board, change);
  drawPlayers(page.players);
  drawButtons(trouble ? [] : page.buttons);
  $("standings").replaceChildren(
    ...page.standings.map(([name, wins]) => {
      const item = make("li", "");
      item.append(make("bdi", name), " ", make("b", wins));
      return item;
    }),
  );
}

function drawPlayers(players) {
  const cards = $("players");
  while (cards.children.length > players.length) cards.lastElementChild.remove();
  while (cards.children.length < players.length) cards.append($("player").content.cloneNode(true));
  if (players.some((player) => player.clock !== null)) cards.classList.add("timed");
  players.forEach((player, index) => {
    const card = cards.children[index];
    const part = (name) => card.querySelector(`.${name}`);
    card.dataset.tone = player.side.toLowerCase();
    card.classList.toggle("lit", player.lit);
    part("side").setAttribute("aria-label", player.side);
    for (const name of ["name", "score", "footer"]) write(part(name), player[name]);
    write(part("clock"), player.clock === null ? "" : `${player.clock} s`);
    part("clock").classList.toggle("short", player.clock <= LAST_TICKS);
  });
}

function drawButtons(buttons) {
  const row = $("buttons"), key = JSON.stringify(buttons);
  if (row.dataset.key === key) return;
  row.dataset.key = key;
  $("question").close();
  row.replaceChildren(
    ...buttons.map(({ id, label, question }, index) => {
      const button = make("button", label);
      button.classList.toggle("first", index === 0 && !question);
      button.onclick = () => {
        const press = () => send({ type: "press", command: id, step: page.step });
        if (question) ask(...question, label, press);
        else press();
      };
      return button;
    }),
  );
}

function ask(title, text, label, act) {
  write($("question-title"), title);
  write($("question-text"), text);
  write($("yes"), label);
  $("yes").onclick = () => {
    $("question").close();
    act();
  };
  $("question").showModal();
}

// Sound and speech

function hasSound() {
  return $("sound").getAttribute("aria-checked") === "true";
}

function sound(cue) {
  if (hasSound()) cues.play(cue);
}

function speak(...sentences) {
  const text = sentences.filter(Boolean).join(" ");
  if (text) $("spoken").append(make("p", text));
  while ($("spoken").children.length > 2) $("spoken").firstChild.remove();
}

function announce(before, change) {
  const isNew = (field) => page[field] !== before?.[field];
  const ends = page.ending && isNew("ending");
  const clock = (screen) => screen?.players?.find((player) => player.clock !== null)?.clock;
  const withoutNumbers = (screen) => screen?.note.replace(/\d+/g, ""); // a countdown is said once
  if (change) sound(change.cue);
  if (change?.cue === "slip") board.shake(change.cell);
  if (ends && before) sound(page.ending);
  else if (page.my_turn && isNew("my_turn")) sound("turn");
  else if (clock(page) <= LAST_TICKS && clock(page) !== clock(before)) sound("tick");
  const leaving = page.board?.pulsing && change && page.my_turn;
  speak(
    change?.text,
    isNew("headline") && `${page.headline}.`,
    withoutNumbers(page) !== withoutNumbers(before) && page.note,
    leaving && `${document.querySelector(".pulsing").getAttribute("aria-label")}.`,
    ends && page.players.map(({ name, score }) => `${name} ${score}.`).join(" "),
  );
}

// The host

function hearPage(next) {
  const before = page?.type === "screen" ? page : null;
  const wasInTrouble = trouble !== null;
  const change = before && next.change?.number !== before.change?.number ? next.change : null;
  [page, trouble, lostAt] = [next, null, null];
  if (change || (before !== null) !== (page.type === "screen")) remark = "";
  draw(change);
  if (page.type === "door") {
    $("question").close();
    return;
  }
  if (!before) $("headline").focus();
  if (wasInTrouble) speak("Connected again.");
  announce(before, change);
}

function hearRemark({ text, cell }) {
  remark = text;
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => {
    remark = "";
    draw();
  }, REMARK_MS);
  draw();
  if (cell) board.shake(cell);
  sound("refuse");
  if (page.type === "screen") speak(text);
}

function hearTrouble(headline, note, isFinal = false) {
  if (trouble?.note !== note) speak(`${headline}.`, note);
  [trouble, remark] = [{ headline, note, tone: "alert", isFinal }, ""];
  draw();
}

function hearLoss() {
  lostAt ??= Date.now();
  if (Date.now() - lostAt < GONE_MS) {
    hearTrouble("Reconnecting…", "The host does not answer. Are you on the same Wi-Fi?");
  } else {
    hearTrouble("The host has gone", "Nothing has answered for a minute. Still trying.");
  }
}

const token = recall(`token ${game}`) ?? remember(`token ${game}`, randomHex(16));
const send = connect(game, token, {
  page: hearPage,
  remark: hearRemark,
  lost: hearLoss,
  closed: (farewell) => hearTrouble("The host has gone", farewell, true),
});

// The player

$("name").value ||= recall("name") ?? "";
$("sound").setAttribute("aria-checked", recall("sound") ?? "true");

$("form").onsubmit = (event) => {
  event.preventDefault();
  send({ type: "join", name: remember("name", $("name").value) });
};
$("sound").onclick = () => $("sound").setAttribute("aria-checked", remember("sound", !hasSound()));
$("no").onclick = () => $("question").close();
$("leave").onclick = () => {
  const leave = () => send({ type: "quit" });
  if (page.leave_warning) ask("Leave the match?", page.leave_warning, "Leave", leave);
  else leave();
};
board.onTap((cell) => trouble || send({ type: "tap", cell, step: page.step }));
for (const gesture of ["click", "keydown"]) addEventListener(gesture, cues.unlock, true);
