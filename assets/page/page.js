// Shows what the host sends, and sends back what is tapped. The rules are all in the host.

import { announce, speak } from "./announce.js";
import * as board from "./board.js";
import * as buttons from "./buttons.js";
import { play } from "./cues.js";
import { $, write } from "./dom.js";
import { drawPerson } from "./faces.js";
import * as form from "./join.js";
import { connect, send } from "./link.js";
import * as people from "./people.js";
import { showSent } from "./taps.js";
import { fillWords, words } from "./words.js";

const REMARK_MS = 2600;
const LONG_HEADLINE = 14;

let page = null; // the last from the host
let trouble = null; // a headline and a note, while the link is down
let isEditing = false; // a joined player has the form open
let remark = "", remarkTimer;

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
  $("door").classList.toggle("is-shut", Boolean(trouble?.isOver) || door?.button === "");
  $("cancel").hidden = !isEditing;
  if (door) form.draw(door);
}

function editingPage() {
  const faces = [...new Set([page.you.face, ...page.faces])];
  const texts = { title: words("editTitle"), button: words("save"), note: "", rules: "" };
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
  write($("aside"), page.aside);
  write($("caption"), page.caption);
  $("table").hidden = !page.board || page.moment === "up" || page.standings.length > 2;
  if (page.board) board.draw(page.board, $("table").hidden ? null : change);
  people.draw(page);
  buttons.draw(page);
  $("guessing").disabled = $("controls").disabled = Boolean(trouble);
  $("controls").hidden = keepsResult;
}

function drawFooter() {
  const you = isJoined() && page.you;
  $("you").hidden = !you || isEditing;
  if (you) {
    drawPerson($("you"), you);
    $("you").disabled = Boolean(trouble) || page.faces.length === 0;
    $("you").setAttribute("aria-label", $("you").disabled ? you.name : words("edit", you));
  }
  $("open-menu").hidden = !page?.menu?.length;
  $("open-rules").hidden = !page?.rules;
  $("leave").hidden = $("sound").hidden = !isJoined();
  $("leave").disabled = $("open-menu").disabled = Boolean(trouble);
  write($("rules-caption"), page?.caption ?? "");
  write($("rules-text"), page?.rules ?? "");
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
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
  if (isCalled) $("rules").close();
  if (isCalled || (next.my_turn && !before?.my_turn) || !next.you || !next.faces.length) isEditing = false;
  [page, trouble] = [next, null];
  draw(change);
  if (!isJoined()) return;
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

function hearTrouble(headline, note, isOver) {
  if (trouble?.note === note) return;
  [trouble, remark] = [{ headline, note, isOver, tone: "alert" }, ""];
  if (isOver) {
    isEditing = false;
    closeDialogs();
  }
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
board.onTap((cell, button) => trouble || showSent(send({ type: "tap", cell, step: page.step }), button));

fillWords(document);
draw();
connect({
  page: hearPage,
  remark: hearRemark,
  lost: () => hearTrouble(words("lost"), words("lostAdvice"), false),
  gone: () => hearTrouble(words("gone"), words("goneAdvice"), true),
  closed: (farewell) => hearTrouble(words("gone"), farewell, true),
  missing: () => hearTrouble(words("noGame"), words("noGameAdvice"), true),
});
