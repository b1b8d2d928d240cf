// Shows what the host sends, and sends back what is tapped. The rules are all in the host.

import { announce, speak } from "./announce.js";
import * as board from "./board.js";
import * as buttons from "./buttons.js";
import { play } from "./cues.js";
import { $, drawList, write } from "./dom.js";
import { drawPerson } from "./faces.js";
import * as form from "./join.js";
import { connect, send } from "./link.js";
import * as people from "./people.js";
import { showSent } from "./taps.js";
import { fillWords, words } from "./words.js";

const REMARK_MS = 2600;
const NEWS_MS = 5000;
const LONG_HEADLINE = 14;

let page = null; // the last from the host
let trouble = null; // a headline and a note, while the link is down
let isEditing = false; // a joined player has the form open
let remark = "", remarkTimer, newsTimer;

const isJoined = () => page?.type === "play";

// Drawing

function draw(change) {
  const isPlaying = isJoined() && !isEditing;
  $("door").hidden = isPlaying;
  $("play").hidden = !isPlaying;
  document.body.dataset.moment = isPlaying ? page.moment : "door";
  document.body.dataset.ending = (isPlaying && page.ending) || "";
  document.body.dataset.tone = (isPlaying && (page.star?.face ?? page.tone)) || "text";
  document.body.classList.toggle("in-trouble", Boolean(trouble));
  if (isJoined()) drawPlay(change);
  if (!isPlaying) drawDoor();
  drawFooter();
  board.enable(isPlaying && page.my_turn && !trouble);
}

function drawNote(element, note) {
  write(element, remark || note);
  element.classList.toggle("remark", Boolean(remark));
}

function drawDoor() {
  const door = isEditing ? editingPage() : page;
  write($("door-title"), trouble?.headline ?? door?.title ?? words("connecting"));
  drawNote($("door-note"), (trouble ?? door)?.note ?? "");
  $("door").classList.toggle("is-shut", Boolean(trouble?.isOver));
  $("cancel").hidden = !isEditing;
  if (door) form.draw(door);
}

function editingPage() {
  const faces = [...new Set([page.you.face, ...page.faces])];
  const texts = { title: words("editTitle"), button: words("save"), note: "", terms: "", rules: "" };
  return { ...texts, faces, names: [], max_name: page.max_name };
}

function drawPlay(change) {
  const keepsResult = Boolean(trouble && (page.ending || page.moment === "end"));
  const { headline, tone, note } = trouble && !keepsResult ? trouble : page;
  write($("farewell"), keepsResult ? trouble.note : "");
  write($("headline"), headline);
  $("headline").dataset.tone = tone;
  $("headline").classList.toggle("long", headline.length > LONG_HEADLINE);
  drawNote($("note"), note);
  const lines = trouble?.isOver ? [] : page.lines; // they speak of what comes next
  for (const id of ["lines", "overview-lines"]) drawList($(id), "line", lines, ({ text }) => text, drawLine);
  write($("again"), page.board?.stop?.advice ?? "");
  write($("caption"), page.caption);
  $("table").hidden = !page.board || page.moment === "up" || page.standings.length > 2;
  if (page.board) board.draw(page.board, $("table").hidden ? null : change);
  people.draw(page);
  buttons.draw(page);
  $("guessing").disabled = $("controls").disabled = Boolean(trouble);
  $("controls").hidden = keepsResult;
}

function drawLine(element, { text, tone }) {
  write(element, text);
  element.dataset.tone = tone;
}

function drawFooter() {
  const you = isJoined() && page.you;
  $("you").hidden = !you || isEditing;
  if (you) {
    drawPerson($("you"), you);
    $("you").disabled = Boolean(trouble);
    $("you").setAttribute("aria-label", $("you").disabled ? you.name : words("edit", you));
  }
  $("open-overview").hidden = !page?.sections?.length;
  if ($("open-overview").hidden) $("overview").close();
  $("open-rules").hidden = !page?.rules;
  $("leave").hidden = $("open-menu").hidden = !isJoined();
  $("leave").disabled = $("open-menu").disabled = Boolean(trouble);
  write($("rules-terms"), page?.terms ?? "");
  write($("rules-text"), page?.rules ?? "");
}

function closeDialogs(selector = "dialog") {
  for (const dialog of document.querySelectorAll(selector)) dialog.close();
}

// The host

function hearPage(next) {
  const before = isJoined() ? page : null;
  const isCalled = next.moment === "up" && before?.moment !== "up";
  const change = before && next.change?.number !== before.change?.number ? next.change : null;
  if (trouble) speak(words("connected"));
  if (next.type !== page?.type) {
    closeDialogs();
    form.reset();
  }
  if (change || next.moment !== page?.moment) remark = "";
  const begins = next.is_at_board && !next.ending && next.step[0] !== before?.step[0];
  if (isCalled || begins) closeDialogs("dialog:not(#question)");
  if (isCalled || begins || (next.my_turn && !before?.my_turn) || !next.you) isEditing = false;
  [page, trouble] = [next, null];
  draw(change);
  if (!isJoined()) return;
  if (page.you) form.rememberFace(page.you);
  if (!before || isCalled) $("headline").focus();
  announce(page, before, change);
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
  play("refuse");
  if ($("door").hidden) speak(text);
}

function hearNews(texts) {
  const onShow = [page.note, ...(page.lines ?? []).map(({ text }) => text)].join(" ");
  write($("news"), texts.filter((text) => !onShow.includes(text)).join(" "));
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => write($("news"), ""), NEWS_MS);
  play("offer");
  speak(...texts);
}

function hearTrouble(headline, note, isOver) {
  if (trouble?.note === note) return;
  [trouble, remark] = [{ headline, note, isOver, tone: "alert" }, ""];
  if (isOver) isEditing = false;
  closeDialogs("#question, #menu");
  draw();
  if ($("door").hidden) speak(headline, note);
}

// The player

function setEditing(is) {
  isEditing = is;
  if (is) form.reset(page.you);
  draw();
  $(is ? "door-title" : "you").focus();
}

$("you").onclick = () => setEditing(true);
$("cancel").onclick = () => setEditing(false);
form.onAnswer(() => isEditing && !remark && setEditing(false));
board.onTap((cell, button) => trouble || showSent(send({ cell, step: page.step }), button));

fillWords(document);
draw();
connect({
  page: hearPage,
  remark: hearRemark,
  news: hearNews,
  lost: () => hearTrouble(words("lost"), words(navigator.onLine ? "lostAdvice" : "offline"), false),
  cutOff: () => hearTrouble(words("cutOff"), words("cutOffAdvice"), true),
  closed: (farewell) => hearTrouble(words("gone"), farewell, true),
  missing: () => hearTrouble(words("noGame"), words("noGameAdvice"), true),
});
