// Sending each tap exactly once. One that waits is shown, outlives a reload, and can be taken back.

import { forget, formsIn, type } from "./drafts.js";
import * as live from "./live.js";
import { hush, note, refuse, tell } from "./notices.js";
import { askForDice } from "./pad.js";
import { change, page } from "./page.js";
import { closePane, isInAForm, topPanel } from "./panes.js";

const { home } = document.body.dataset;
const waiting = document.getElementById("waiting-taps");
const SLOW = 700;
const RETRY = 400;
const PATIENCE = 30_000;
const buttons = new Map();
let sending = false;
let showing;

// crypto.randomUUID is missing over plain HTTP.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function post(path, body, patience = PATIENCE) {
  // Safari before 16 has no AbortSignal.timeout.
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const response = await fetch(path, { method: "POST", body, signal: giveUp.signal }).finally(() => clearTimeout(timer));
  if ([502, 504].includes(response.status)) throw new Error("no answer");
  return response.json().catch(() => ({ refusal: `The table answered ${response.status}. Reload the page.` }));
}

const deliver = "live" in document.body.dataset ? live.deliver : (tap) => post(`${home}/do`, JSON.stringify(tap));

export function tidying(control) {
  const form = control.form?.dataset ?? {};
  const keeps = "keeps" in form || "clears" in form;
  return { draft: form.draft, keeps, closes: isInAForm(control) && topPanel() };
}

// A letter is a tap, with its label and what is to be tidied once it has gone through.
export function send(letter, button) {
  hush();
  letter.tap.request ||= newId();
  buttons.set(letter.tap.request, button);
  button?.setAttribute("aria-busy", "true");
  change({ outbox: [...page.outbox, letter] });
  sendAll();
}

export async function sendAll() {
  clearTimeout(showing);
  showing = setTimeout(showWaiting, SLOW);
  if (sending) return;
  sending = true;
  while (page.outbox.length) {
    const [letter] = page.outbox;
    const reply = await deliver(letter.tap).catch(() => pause(RETRY));
    if (reply?.dice && page.outbox.includes(letter)) await addDice(letter, reply.dice);
    else if (reply) finish(letter, reply);
  }
  sending = false;
}

async function addDice(letter, wanted) {
  clearTimeout(showing);
  const { tap } = letter;
  const faces = await askForDice(wanted, (letter.padTaps ??= []));
  delete letter.padTaps;
  if (!faces) drop(letter);
  else if (faces === "auto") tap.roll_for_me = true;
  else tap.values.dice = [[...(tap.values.dice ?? []), faces].join("/")];
  showing = setTimeout(showWaiting, SLOW);
}

function drop(letter) {
  buttons.get(letter.tap.request)?.removeAttribute("aria-busy");
  buttons.delete(letter.tap.request);
  change({ outbox: page.outbox.filter((other) => other !== letter) });
  if (waiting.firstChild) showWaiting();
}

function finish(letter, reply) {
  const takenBack = !page.outbox.includes(letter);
  drop(letter);
  if (takenBack && !reply.refusal && !reply.dice) tell(`Too late: “${letter.label}” had gone through.`);
  if (takenBack) return;
  if (reply.refusal) refused(letter, reply);
  else carriedOut(letter, reply);
}

export function carriedOut({ draft, keeps, closes }, reply) {
  if (reply.html) formOf(draft).querySelector("[data-answer]").innerHTML = reply.html;
  if (closes) closePane(closes);
  if (!keeps) forget(draft);
  if (reply.page) change(reply.page);
  if (reply.notice) tell(reply.notice);
  if (reply.go) location.assign(reply.go);
  document.dispatchEvent(new Event("carriedout"));
}

function refused(letter, { refusal, anyway, again }) {
  const { tap } = letter;
  const allowed = { ...tap, request: "", values: { ...tap.values, anyway: ["true"] } };
  giveBack(letter);
  refuse(refusal, {
    ...(anyway && { "Allow it": () => send({ ...letter, tap: allowed }) }),
    ...(again && { "Try again": () => send(letter) }),
  });
}

const formOf = (draft) => formsIn(document).find((form) => form.dataset.draft === draft);

// A line of chat leaves its box at once, so it goes back there if it was not said.
function giveBack({ draft, cleared }) {
  const box = cleared && formOf(draft)?.elements[0];
  if (box) type(box, [cleared, box.value].filter(Boolean).join(" "));
}

function showWaiting() {
  const takeBack = (letter) => () => {
    drop(letter);
    giveBack(letter);
    tell("Taken back. If it had got through already, the story shows it.");
  };
  const lines = page.outbox.map((letter) => note(`Waiting to send: ${letter.label}`, { "Take it back": takeBack(letter) }));
  waiting.replaceChildren(...lines);
}
