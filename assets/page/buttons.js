// What a joined player can press: the host's buttons, steppers and menu, and the questions they ask.

import { $, drawList, write, writeParts } from "./dom.js";
import { send } from "./link.js";
import { showSent } from "./taps.js";
import { words } from "./words.js";

let page;
let asker = null; // the button whose question is open

export function press(command, ...controls) {
  showSent(send({ type: "press", command, step: page.step }), ...controls);
}

/** The main button and the others each have a place of their own, so neither takes the other's. */
export function draw(next) {
  page = next;
  const mainCount = page.moment === "lobby" || !page.buttons[0]?.question ? 1 : 0;
  drawButtons($("main-button"), page.buttons.slice(0, mainCount));
  drawButtons($("other-buttons"), page.buttons.slice(mainCount));
  drawButtons($("menu-buttons"), page.menu, $("open-menu"));
  drawList($("steppers"), "stepper", page.steppers, ({ label }) => label, drawStepper);
  if (page.menu.length === 0) $("menu").close();
  if (!asker?.isConnected) $("question").close();
}

function drawButtons(parent, buttons, ...alsoLit) {
  drawList(parent, "command", buttons, ({ id, label }) => [id, label], (button, { id, label, question }) => {
    write(button, label);
    button.dataset.id = id;
    button.onclick = () => {
      $("menu").close();
      ask(button, question, () => press(id, button, ...alsoLit));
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

/** Acts at once if there is no question. */
function ask(button, question, act) {
  if (!question) {
    act();
    return;
  }
  asker = button;
  write($("question-title"), question[0]);
  write($("question-text"), question[1]);
  write($("yes"), button.textContent);
  $("yes").onclick = () => {
    $("question").close();
    act();
  };
  $("question").showModal();
}

$("leave").onclick = () => {
  const question = page.leave_warning && [words("leaveTitle"), page.leave_warning];
  ask($("leave"), question, () => showSent(send({ type: "quit" }), $("leave")));
};
$("open-menu").onclick = () => $("menu").showModal();
$("open-rules").onclick = () => $("rules").showModal();
for (const button of document.querySelectorAll("[data-id=close]")) {
  button.onclick = () => button.closest("dialog").close();
}
