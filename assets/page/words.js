// All of the page's own words. A blank is a name in braces. Everything else comes from the host.

const WORDS = {
  connecting: "Connecting…",
  connected: "Connected again.",
  lost: "Reconnecting…",
  lostAdvice: "The host does not answer. Are you on the same Wi-Fi?",
  offline: "This phone is offline. Connect it to the host's Wi-Fi.",
  cutOff: "No connection",
  cutOffAdvice: "Check your Wi-Fi, and keep this page open. If the game goes on, you will be back in it.",
  gone: "The host has gone",
  noGame: "No game here",
  noGameAdvice: "This link is old or mistyped. Scan the code on the big screen with your camera.",

  yourName: "Your name",
  nameCut: "There is only room for {count} characters.",
  previousFace: "Previous face",
  nextFace: "Next face",
  faceNumber: "Face {number} of {count}",
  join: "Join",
  isItYou: "Is one of these you?",
  editTitle: "Your name and face",
  edit: "{name}: change your name or face",
  save: "Save",
  cancel: "Cancel",

  menu: "Menu",
  sound: "Sound and vibration",
  rules: "Rules",
  close: "Close",
  leave: "Leave",
  leaveTitle: "Leave the game?",

  people: "Who is in",
  leader: "Leader",
  away: "Phone is away",
  helper: "Has the helper",
  previousChoice: "{label}: previous choice",
  nextChoice: "{label}: next choice",
  guess: "Tap who you think will win",
  pips: "{filled} of {count} wins",
  seconds: "Seconds left: {count}",
  score: "{name} {score}.",
  standings: "Standings",
  awards: "Awards",

  board: "Board",
  cell1: "Top left",
  cell2: "Top middle",
  cell3: "Top right",
  cell4: "Middle left",
  cell5: "Centre",
  cell6: "Middle right",
  cell7: "Bottom left",
  cell8: "Bottom middle",
  cell9: "Bottom right",
  emptyCell: "{cell}, empty",
  takenCell: "{cell}, {side}",
  pulsingCell: "{cell}, {side}, leaves next",
  liftedCell: "{cell}, {side}, lifted",
  numberedCell: "{cell}, {side}, number {number}",
  taggedCell: "{description}. {tag}",
  decidingCell: "{description}. This cell decided the round",
};

export function words(key, blanks) {
  return WORDS[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

/** Fills in the elements that name their text in `data-words`, or their label in `data-label`. */
export function fillWords(root) {
  for (const each of root.querySelectorAll("[data-words]")) each.textContent = words(each.dataset.words);
  for (const each of root.querySelectorAll("[data-label]")) each.setAttribute("aria-label", words(each.dataset.label));
  return root;
}
