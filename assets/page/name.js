// The name field, which shows what the host will keep of what is typed.

import { $, write } from "./dom.js";
import { recall } from "./storage.js";
import { words } from "./words.js";

const field = $("name");
const UNPRINTABLE = /(?![\u200c\u{e0020}-\u{e007f}\u{1f000}-\u{1faff}\u200d])\p{C}/gu; // but emoji's parts

let limit = Infinity; // in code points

/** As the host cleans a name, but a space stays at the end, since another word may follow. */
function clean(text) {
  const visible = text.replace(/\p{White_Space}/gu, " ").replace(UNPRINTABLE, "");
  return visible.replace(/ +/g, " ").trimStart().normalize("NFC");
}

/** A letter or an emoji that the limit would split is left out. */
function shorten(text) {
  const length = [...text].slice(0, limit).join("").length;
  return text.slice(0, new Intl.Segmenter().segment(text).containing(length)?.index || length);
}

/** To change the text while an input method is composing it would break that method. */
function tidy({ isComposing } = {}) {
  const typed = clean(field.value), kept = shorten(typed);
  write($("name-hint"), kept.trimEnd() === typed.trimEnd() ? "" : words("nameCut", { count: limit }));
  if (isComposing || kept === field.value) return;
  const caret = clean(field.value.slice(0, field.selectionStart)).length;
  field.value = kept;
  if (document.activeElement === field) field.setSelectionRange(caret, caret);
}

export function setLimit(count) {
  if (count === limit) return;
  limit = count;
  tidy();
}

export function setName(name) {
  field.value = name;
  tidy();
}

export function keptName() {
  return shorten(clean(field.value)).trimEnd();
}

field.value ||= recall("name") ?? "";
field.addEventListener("input", tidy);
field.addEventListener("compositionend", tidy);
