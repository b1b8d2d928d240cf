// The connection to the host: events come down a stream, and messages go up one at a time.

const SILENCE_MS = 6000; // the host pings every 2.5 s
const RETRY_MS = 1000;
const ANSWER_MS = 4000;

export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/** Calls `on.page`, `on.remark`, `on.lost` and `on.closed`. Returns the function that sends. */
export function connect(game, token, on) {
  const unsent = [];
  let stream, timer;
  let isUp = false, isSending = false, isClosed = false;

  function open() {
    hangUp();
    if (isClosed) return;
    stream = new EventSource(`/${game}/events?token=${token}`);
    stream.onerror = lose;
    listen("page", (page) => {
      isUp = true;
      on.page(page);
      flush();
    });
    listen("remark", on.remark);
    listen("ping", () => post({ type: "pong" }));
    listen("closed", close);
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
    isUp = false;
    clearTimeout(timer);
    stream?.close();
  }

  function close(farewell) {
    if (isClosed) return;
    isClosed = true;
    hangUp();
    on.closed(farewell);
  }

  function lose() {
    hangUp();
    if (isClosed) return;
    on.lost();
    timer = setTimeout(open, RETRY_MS);
    post({ type: "pong" }); // a stream never says why it failed, and this does
  }

  /** Resolves to whether the host has dealt with the message. */
  async function post(message) {
    const impatience = new AbortController();
    setTimeout(() => impatience.abort(), ANSWER_MS);
    try {
      const answer = await fetch(`/${game}/say?token=${token}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(message),
        signal: impatience.signal,
      });
      if (answer.status === 404) close("This game is over. Scan the new code.");
      return answer.ok || answer.status === 400;
    } catch {
      return false;
    }
  }

  // A message is sent until it is answered. By its id and step, the host acts on it at most once.
  async function flush() {
    if (isSending) return;
    isSending = true;
    while (isUp && unsent.length) {
      if (await post(unsent[0])) unsent.shift();
      else lose();
    }
    isSending = false;
  }

  // A locked phone's connection dies without a sign, so say goodbye first and start afresh after.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : open()));
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("online", open);
  open();

  return (message) => {
    unsent.push({ ...message, id: randomHex(8) });
    flush();
  };
}
