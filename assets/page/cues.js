// Sound and vibration, on the notes that the game itself plays.

import { $ } from "./dom.js";
import { recall, remember } from "./storage.js";

// The wave, the notes as MIDI numbers, seconds between them and for each, and the vibration in ms.
const CUES = {
  place_x: ["sawtooth", [69, 76], 0.055, 0.16, 12],
  place_o: ["sine", [64], 0, 0.24, 12],
  lift: ["sine", [81], 0, 0.14, 8],
  slip: ["square", [65, 64, 65, 64], 0.06, 0.07, [40, 40, 40]],
  refuse: ["square", [57, 57], 0.1, 0.08, [30, 50, 30]],
  offer: ["sine", [76, 72], 0.12, 0.25, 30],
  tick: ["triangle", [81], 0, 0.07],
  turn: ["sine", [79, 84], 0.11, 0.3, 60],
  up: ["square", [72, 79, 84, 72, 79, 84, 91], 0.13, 0.3, [250, 100, 250, 100, 400]],
  end: ["triangle", [67, 72, 76, 79], 0.14, 0.6, [60, 50, 160]],
  won: ["sawtooth", [72, 76, 79, 84], 0.1, 0.5, [60, 50, 60, 50, 160]],
  champion: ["sawtooth", [67, 72, 76, 79, 81, 83, 84], 0.12, 0.6, [60, 50, 60, 50, 300]],
  lost: ["sawtooth", [64, 62, 60, 57], 0.15, 0.5, 200],
  tie: ["triangle", [74, 74], 0.17, 0.45, [60, 80, 60]],
};
const LOUDNESS = { sine: 0.3, triangle: 0.25, sawtooth: 0.08, square: 0.06 };
const STALE_MS = 1000; // a sound that could not start by then is dropped

let audio;

const isOn = () => $("sound").getAttribute("aria-checked") === "true";

/** Browsers allow sound and vibration only once the page has been touched. */
function unlock() {
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume().catch(() => {});
}

/** The sound starts after `delay` seconds. */
export async function play(cue, delay = 0) {
  if (!audio || !isOn()) return;
  const [wave, notes, step, length, vibration] = CUES[cue];
  if (vibration) navigator.vibrate?.(vibration);
  const askedAt = performance.now();
  if (audio.state !== "running") await audio.resume().catch(() => {}); // a lock suspends it
  if (audio.state !== "running" || performance.now() - askedAt > STALE_MS) return;
  notes.forEach((note, index) => {
    const start = audio.currentTime + delay + index * step;
    const tone = new OscillatorNode(audio, { type: wave, frequency: 440 * 2 ** ((note - 69) / 12) });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0, start);
    fade.gain.linearRampToValueAtTime(LOUDNESS[wave], start + 0.008);
    fade.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  });
}

$("sound").setAttribute("aria-checked", recall("sound") ?? "true");
$("sound").onclick = () => $("sound").setAttribute("aria-checked", remember("sound", !isOn()));
for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, unlock, true);
