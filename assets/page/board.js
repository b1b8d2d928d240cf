// The nine cells. What moves is worked out from how one board differs from the last.

import { $, drawList, write } from "./dom.js";
import { counts } from "./taps.js";
import { words } from "./words.js";

const board = $("board");
const strike = $("strike");
const cells = [...board.querySelectorAll("[data-cell]")];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CELL_IN_MARKS = 156; // a cell's width, as a percentage of a mark's
const STRIKE_REACH = 135;

let cursor = 5;
let usesKeys = false; // or a screen reader: either needs the focus back when the turn comes

const column = (cell) => (cell - 1) % 3;
const row = (cell) => Math.floor((cell - 1) / 3);

/** Calls `tap` with a cell's number and its button. */
export function onTap(tap) {
  for (const cell of cells) {
    cell.addEventListener("click", (event) => {
      usesKeys = event.detail === 0;
      tap((cursor = Number(cell.dataset.cell)), cell);
    });
  }
  // A disabled button has no click, but the player should still hear from the host why not.
  board.addEventListener("pointerup", (event) => {
    const cell = event.target;
    if (cell.disabled && counts(cell, event)) tap(Number(cell.dataset.cell), cell);
  }, true);
  document.addEventListener("keydown", (event) => {
    const isCovered = !board.offsetParent || document.querySelector("dialog[open]");
    if (isCovered || event.ctrlKey || event.metaKey || event.altKey) return;
    usesKeys = true;
    if (/^[1-9]$/.test(event.key) && !event.repeat) {
      cursor = Number(event.key);
      if (counts(cells[cursor - 1], event)) tap(cursor, cells[cursor - 1]);
    } else if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key];
      const from = Number(document.activeElement.dataset.cell ?? cursor);
      cursor = 3 * ((row(from) + dy + 3) % 3) + ((column(from) + dx + 3) % 3) + 1;
      cells[cursor - 1].focus();
      event.preventDefault();
    }
  });
  // Once a mark has arrived, nothing in the document tells it from the others.
  board.addEventListener("animationend", ({ target }) => {
    if (target.matches(".leaving")) target.remove();
    else if (target.matches(".mark")) settle(target);
    else target.classList.remove("shaking");
  });
}

function settle(mark) {
  mark.className = "mark";
  mark.removeAttribute("style");
}

export function shake(cell) {
  cells[cell - 1].classList.add("shaking");
}

export function enable(isEnabled) {
  const comesAlive = isEnabled && cells[0].disabled;
  for (const cell of cells) cell.disabled = !isEnabled;
  const isElsewhere = document.activeElement.matches("button:not([data-cell])");
  if (comesAlive && usesKeys && !isElsewhere) cells[cursor - 1].focus();
}

/** `change` is what has just happened, if anything has. */
export function draw({ marks, pulsing, lifted, lines, marked, numbers, stop }, change) {
  const ghosts = [stop?.move, stop?.reply].filter(Boolean);
  cells.forEach((cell, index) => {
    const number = index + 1, side = marks[index];
    drawMark(cell, side?.toLowerCase(), number, change);
    cell.classList.toggle("pulsing", number === pulsing);
    cell.classList.toggle("lifted", number === lifted);
    cell.classList.toggle("dimmed", lines.length > 0 && !lines.flat().includes(number));
    cell.classList.toggle("marked", number === marked);
    cell.classList.toggle("stopped", number === stop?.move.cell);
    cell.classList.toggle("ringed", Boolean(stop?.pair.includes(number)));
    cell.dataset.order = numbers[index] ?? "";
    const description = describe(cell, side), tag = ghosts.find((ghost) => ghost.cell === number)?.tag;
    cell.setAttribute("aria-label", tag ? words("taggedCell", { description, tag }) : description);
  });
  drawStop(stop, ghosts);
  if (lines.length) {
    board.dataset.tone = marks[lines[0][0] - 1].toLowerCase();
    strike.setAttribute("d", lines.map((line) => path(line, STRIKE_REACH)).join(""));
  } else {
    strike.removeAttribute("d");
  }
}

function drawStop(stop, ghosts) {
  drawList($("ghosts"), "ghost", ghosts, ({ cell }) => cell, (element, { cell, side, tag }) => {
    element.dataset.tone = side.toLowerCase();
    element.style.gridArea = `${row(cell) + 1} / ${column(cell) + 1}`;
    write(element.firstChild, tag);
  });
  $("loop").dataset.tone = stop?.reply?.side.toLowerCase() ?? "";
  for (const id of ["loop", "loop-inside"]) $(id).setAttribute("d", stop?.line ? path(stop.line, 100) : "");
}

function describe(cell, side) {
  const number = cell.dataset.order;
  const state = ["pulsing", "lifted"].find((name) => cell.classList.contains(name));
  const kind = side ? state ?? (number ? "numbered" : "taken") : "empty";
  const description = words(`${kind}Cell`, { cell: words(`cell${cell.dataset.cell}`), side, number });
  return cell.classList.contains("marked") ? words("decidingCell", { description }) : description;
}

function drawMark(cell, side, number, change) {
  const old = cell.querySelector(".mark:not(.leaving)");
  if (change) {
    cell.querySelector(".leaving")?.remove();
    cell.classList.remove("shaking");
    if (old) settle(old);
  }
  if (old?.dataset.tone === side) return;
  if (old && change && !change.moved_from) old.classList.add("leaving");
  else old?.remove();
  if (!side) return;
  const mark = document.createElement("span");
  mark.className = "mark";
  mark.dataset.tone = side;
  if (change?.cell === number) {
    const from = change.moved_from;
    mark.classList.add(from ? "travelling" : "new");
    if (from) {
      const offsets = [column, row].map((axis) => `${(axis(from) - axis(number)) * CELL_IN_MARKS}%`);
      mark.style.setProperty("--from", offsets.join(","));
    }
  }
  cell.append(mark);
}

/** It reaches so far each way from the middle, where a cell is 100 wide. */
function path([first, middle, last], reach) {
  const beyond = (cell) =>
    [column, row].map((axis) => 50 + 100 * axis(middle) + reach * (axis(cell) - axis(middle)));
  return `M${beyond(first)}L${beyond(last)}`;
}
