// Changes the document only where it differs, so that focus and a thumb stay on what they were on.

import { fillWords } from "./words.js";

export const $ = (id) => document.getElementById(id);

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** Writes each text into the part of `element` that has its key as a class. */
export function writeParts(element, texts) {
  for (const [name, text] of Object.entries(texts)) write(element.querySelector(`.${name}`), text);
}

/** Gives `parent` a copy of a template for each item. A copy lasts as long as its key does. */
export function drawList(parent, template, items, keyOf, draw) {
  const unused = new Set(parent.children);
  const children = items.map((item) => {
    const key = JSON.stringify(keyOf(item));
    const child = [...unused].find((each) => each.dataset.key === key)
      ?? fillWords(document.importNode($(template).content, true)).firstElementChild;
    unused.delete(child);
    child.dataset.key = key;
    draw(child, item);
    return child;
  });
  for (const child of unused) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
