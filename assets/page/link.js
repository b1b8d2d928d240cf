// The connection to the host: events come down a stream, and messages go up one at a time.

import { recall, remember } from "./storage.js";

const SILENCE_MS = 6000; // the host pings every 2.5 s
const PING_MS = 2500;
const RETRY_MS = 1000;
const ANSWER_MS = 4000;
const CUT_OFF_MS = 60000;

const game = location.pathname.match(/^\/(\d{4})\/?$/)?.[1];
const token = recall(`token ${game}`) ?? remember(`token ${game}`, randomHex(16));
const waiting = new Set(); // the orders that have had no `ack`, oldest first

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
  setInterval(() => isUp && ping(), PING_MS);
  open();
}

/** Resolves when the host has dealt with the order, or never will. */
export function send(order) {
  return new Promise((resolve) => {
    const id = parseInt(randomHex(3), 16) + 1;
    waiting.add({ message: { type: "order", step: [0, 0], ...order, id }, resolve, isPosted: false });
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
  stream.onmessage = (event) => {
    const { name, data } = JSON.parse(event.data);
    clearTimeout(timer);
    timer = setTimeout(lose, SILENCE_MS);
    HEAR[name]?.(data);
  };
  timer = setTimeout(lose, SILENCE_MS);
}

const HEAR = {
  page(page) {
    if (!isUp) settle((each) => each.isPosted); // their acks went down the stream that broke
    [isUp, isOver, lostAt] = [true, false, null];
    on.page(page);
    const before = seen;
    seen = page.is_at_board ? page.step : undefined;
    if (seen && `${seen}` !== `${before}`) ping();
    flush();
  },
  language: () => location.reload(), // for the page's own words
  remark: (remark) => on.remark(remark),
  news: (texts) => on.news(texts),
  ack: (id) => settle((each) => each.message.id === id),
  closed(farewell) {
    giveUp(() => on.closed(farewell));
    retry();
  },
};

/** An order with nothing but a step says that the step is on show. */
function ping() {
  return post(seen ? { type: "order", step: seen } : { type: "ping" });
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
  const status = await ping(); // a stream never says why it failed, and this does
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
