// What a joined player can press: the host's buttons, steppers and menu, and the questions they ask.

import { $, drawList, write, writeParts } from "./dom.js";
import { drawPerson } from "./faces.js";
import { send } from "./link.js";
import { showSent } from "./taps.js";
import { words } from "./words.js";

let page;
let asked = null; // the button whose question is open, and what that said it would cost

export function press(command, ...controls) {
  showSent(send({ press: command, step: page.step }), ...controls);
}

/** Each kind of button has a row of its own, so none takes another's place. */
export function draw(next) {
  page = next;
  for (const row of ["main", "other", "urgent"]) {
    drawButtons($(`${row}-buttons`), page.buttons.filter((button) => button.row === row));
  }
  drawButtons($("menu-buttons"), page.menu, $("open-menu"));
  drawList($("submenus"), "submenu", page.submenus, ({ person }) => person.name, (item, submenu) => {
    drawPerson(item, submenu.person);
    drawButtons(item.lastElementChild, submenu.buttons, $("open-menu"));
  });
  drawList($("steppers"), "stepper", page.steppers, ({ label }) => label, drawStepper);
  $("open-menu").classList.toggle("lit", page.menu.length + page.submenus.length > 0);
  $("leave").dataset.cost = page.leave_warning;
  if (!asked?.button.isConnected || asked.button.dataset.cost !== asked.cost) $("question").close();
}

function drawButtons(parent, buttons, ...alsoLit) {
  drawList(parent, "command", buttons, ({ id, label }) => [id, label], (button, command) => {
    write(button, command.label);
    button.dataset.id = command.id;
    button.dataset.cost = command.question?.[1] ?? "";
    button.disabled = command.is_done;
    button.classList.toggle("is-done", command.is_done);
    button.onclick = () => {
      $("menu").close();
      ask(button, command.question?.[0], () => press(command.id, button, ...alsoLit));
    };
  });
}

function drawStepper(element, stepper) {
  writeParts(element, { label: stepper.label, value: stepper.value });
  for (const way of ["previous", "next"]) {
    const button = element.querySelector(`.${way}`);
    button.setAttribute("aria-label", words(`${way}Choice`, stepper));
    button.onclick = () => press(stepper[way], button);
  }
}

/** Acts at once if the button costs nothing. */
function ask(button, title, act) {
  asked = { button, cost: button.dataset.cost };
  if (!asked.cost) {
    act();
    return;
  }
  write($("question-title"), title);
  write($("question-text"), asked.cost);
  write($("yes"), button.textContent);
  $("yes").onclick = () => {
    $("question").close();
    act();
  };
  $("question").showModal();
}

$("leave").onclick = () => ask($("leave"), words("leaveTitle"), () => press("leave", $("leave")));
for (const name of ["menu", "overview", "rules"]) $(`open-${name}`).onclick = () => $(name).showModal();
for (const button of document.querySelectorAll("[data-id=close]")) {
  button.onclick = () => button.closest("dialog").close();
}
