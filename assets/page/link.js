// The connection to the host: events come down a stream, and messages go up one at a time.

import { recall, remember } from "./storage.js";

const SILENCE_MS = 6000; // the host pings every 2.5 s
const RETRY_MS = 1000;
const ANSWER_MS = 4000;
const CUT_OFF_MS = 60000;

const game = location.pathname.match(/^\/(\d{4})\/?$/)?.[1];
const token = recall(`token ${game}`) ?? remember(`token ${game}`, randomHex(16));
const waiting = new Set(); // the messages that have had no `ack`, oldest first

let on, stream, timer;
let seen; // the step on show, while this player is at the board: the clock and the deal wait for it
let lostAt = null;
let isUp = false, isSending = false, isOver = false;

function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/**
 * Calls `page`, `remark` and `news` with what the host sends, `lost` while it does not answer, and
 * `closed`, `cutOff` or `missing` when the game seems to be over. Even then it keeps trying.
 */
export function connect(listeners) {
  on = listeners;
  if (!game) {
    on.missing();
    return;
  }
  // A locked phone's connection dies without a sign, so say goodbye first and start afresh after.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : open()));
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("online", open);
  open();
}

/** Resolves when the host has dealt with the message, or never will. */
export function send(message) {
  return new Promise((resolve) => {
    waiting.add({ message: { ...message, id: randomHex(8) }, resolve, isPosted: false });
    flush();
  });
}

function settle(isDone) {
  for (const each of [...waiting].filter(isDone)) {
    waiting.delete(each);
    each.resolve();
  }
}

function open() {
  hangUp();
  if (document.hidden) return;
  stream = new EventSource(`/${game}/events?token=${token}`);
  stream.onerror = lose;
  listen("page", (page) => {
    if (!isUp) settle((each) => each.isPosted); // their acks went down the stream that broke
    [isUp, isOver, lostAt] = [true, false, null];
    on.page(page);
    const step = page.is_at_board ? page.step : undefined;
    if (step && `${step}` !== `${seen}`) post({ type: "seen", step });
    seen = step;
    flush();
  });
  listen("language", () => location.reload()); // for the page's own words
  listen("remark", on.remark);
  listen("news", on.news);
  listen("ack", (id) => settle((each) => each.message.id === id));
  listen("ping", () => post({ type: "pong", step: seen }));
  listen("closed", (farewell) => {
    giveUp(() => on.closed(farewell));
    retry();
  });
  timer = setTimeout(lose, SILENCE_MS);
}

function listen(name, hear) {
  stream.addEventListener(name, (event) => {
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MS);
    hear(JSON.parse(event.data));
  });
}

function hangUp() {
  [isUp, seen] = [false, undefined];
  clearTimeout(timer);
  stream?.close();
}

function retry() {
  hangUp();
  timer = setTimeout(open, RETRY_MS);
}

/** What was tapped in this game must not reach the one that may take its place. */
function giveUp(report) {
  isOver = true;
  settle(() => true);
  report();
}

async function lose() {
  retry();
  lostAt ??= Date.now();
  if (!isOver && Date.now() - lostAt >= CUT_OFF_MS) giveUp(on.cutOff);
  if (!isOver) on.lost();
  const status = await post({ type: "pong" }); // a stream never says why it failed, and this does
  if (status === 404 && !isUp) giveUp(on.missing);
}

/** Resolves to the answer's status, or to null if none came. */
async function post(message) {
  const answer = await fetch(`/${game}/say?token=${token}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(message),
    signal: AbortSignal.timeout(ANSWER_MS),
  }).catch(() => null);
  return answer?.status ?? null;
}

// A message is sent until it is answered. By its id and step, the host acts on it at most once.
async function flush() {
  if (isSending) return;
  isSending = true;
  let next;
  while (isUp && (next = [...waiting].find((each) => !each.isPosted))) {
    const sentOn = stream, status = await post(next.message);
    next.isPosted = status === 204;
    if (status === 400 || (next.isPosted && sentOn !== stream)) settle((each) => each === next);
    else if (!next.isPosted && sentOn === stream) lose();
  }
  isSending = false;
}
