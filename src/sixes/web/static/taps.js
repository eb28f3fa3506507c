// Sending what a control asks for, exactly once.

import { tidier, valuesFor } from "./forms.js";
import { askForDice } from "./pad.js";

const home = document.body.dataset.home;
const GIVE_UP = 30_000;
const DOUBLE_TAP = 300;
const toast = document.getElementById("toast");
// A request's id stays with its control until the server has answered, so a retry is a repeat.
const unanswered = new Map();
let shown;
let lastTap = { timeStamp: -Infinity };

// crypto.randomUUID is missing over plain HTTP.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function say(text, control, action) {
  shown?.remove();
  shown = undefined;
  if (!text) return;
  const note = Object.assign(document.createElement("p"), { className: "refusal", textContent: text });
  note.dataset.local = "";
  note.role = "alert";
  if (action) {
    note.append(Object.assign(document.createElement("button"), { type: "button", ...action }));
  }
  const row = control?.isConnected && (control.closest(".row, .traits, .targets, .wagers, .say") ?? control);
  if (row && !control.closest(".top")) row.after(note);
  else toast.append(note);
  note.scrollIntoView({ block: "nearest" });
  shown = note;
}

// A prompt that someone else has answered would take its note along when it goes.
export function keepNote() {
  if (shown && !shown.isConnected) toast.append(shown);
}

toast.onclick = () => say();

export async function post(path, body, patience = 8_000) {
  const signal = AbortSignal.timeout(patience);
  const response = await fetch(path, { method: "POST", body, signal });
  if ([502, 504].includes(response.status)) throw new Error("no answer");
  const reply = await response.json().catch(() => ({ refusal: `The table answered ${response.status}. Reload the page.` }));
  return { ...reply, unsure: response.status >= 500 };
}

async function deliver(tap, button) {
  const asking = tap.command.startsWith("odds ");
  for (const until = Date.now() + GIVE_UP; Date.now() < until; await pause(1_000)) {
    try {
      return await post(`${home}/do`, JSON.stringify(tap), asking ? GIVE_UP : undefined);
    } catch {
      say("No connection. This will be sent as soon as there is one.", button);
    }
  }
}

async function send(button, more = {}) {
  const tap = { command: button.dataset.do, values: { ...valuesFor(button), ...more } };
  const key = JSON.stringify(tap);
  const tidy = tidier(button);
  const rolls = [];
  // The last answer must not stand under a new question that is refused.
  const answer = button.closest("[data-answers]")?.querySelector("[data-answer]");
  answer?.replaceChildren();
  tap.request = unanswered.get(key) ?? newId();
  tap.by_hand = Boolean(document.querySelector("[data-rolls=real]"));
  unanswered.set(key, tap.request);
  let reply = await deliver(tap, button);
  while (reply?.dice) {
    const faces = await askForDice(reply.dice);
    if (!faces) return;
    if (faces === "auto") tap.by_hand = false;
    else rolls.push(faces);
    tap.values.dice = [rolls.join("/")];
    reply = await deliver(tap, button);
  }
  if (!reply) return say("That got no answer. Tap it again: it will not count twice.", button);
  if (!reply.unsure) unanswered.delete(key);
  const allow = { textContent: "Allow it", onclick: () => press(button, { anyway: ["true"] }) };
  say(reply.refusal ?? reply.notice, button, reply.anyway && allow);
  if (reply.refusal) return;
  if (reply.go) location.assign(reply.go);
  else if (reply.html) answer.innerHTML = reply.html;
  else tidy();
}

async function press(button, more) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  await send(button, more).finally(() => (button.ariaBusy = null));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  if (!button) return;
  event.preventDefault();
  // The first tap of a double one may already have put another control under the finger.
  const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 24;
  if (event.detail && near && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP) return;
  lastTap = event;
  if (button.type !== "submit" || button.form.reportValidity()) press(button);
});
