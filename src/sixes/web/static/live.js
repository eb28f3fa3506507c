// Following the game. Each connection begins with the whole page, so a gap needs no mending.

import { formsIn, restore, valuesOf } from "./drafts.js";
import { arrange, morph } from "./morph.js";
import { change, isNew, onChange, page } from "./page.js";

const NO_SEAT = 4403;
const RESTARTING = 1012;
const SILENCE = 12_000;
const LONGEST_HOLD = 2_000;

const offline = document.getElementById("offline");
const isAPlayer = document.body.dataset.home.endsWith("/player");
const awaited = new Map();
const listeners = [];
let socket, heardAt, telling, held, releasing;
let told = "";
let revision = 0;
let drawnFor = 0;

// The marks of what the page shows. A tap takes them along, and is refused if they have changed.
export let moment = {};
export const isDrawn = () => drawnFor === revision && !telling;
export const onUpdate = (listener) => listeners.push(listener);
const isOpen = () => socket?.readyState === WebSocket.OPEN;
const liveForms = () => formsIn(document).filter((form) => !("clears" in form.dataset));

// What the server draws from, if that has changed since it was last told.
function choices() {
  clearTimeout(telling);
  telling = undefined;
  const { panels, playing, reading, picked, opened, seen, learned, muted } = page;
  const touched = liveForms().filter((form) => form.dataset.draft in page.drafts);
  const drafts = Object.fromEntries(touched.map((form) => [form.dataset.draft, valuesOf(form)]));
  const chosen = { panel: panels.at(-1), drafts, playing, reading, picked, opened, seen, learned, muted };
  if (JSON.stringify(chosen) === told) return undefined;
  told = JSON.stringify(chosen);
  const own = Object.keys(drafts).map((key) => [key, page.drafts[key]]);
  // The server minds a player's open form, should they have to come in by a new address.
  const minded = JSON.stringify({ panels, drafts: Object.fromEntries(own) });
  const first = isNew && revision === 0;
  return { page: { ...chosen, revision: ++revision }, new: first, ...(isAPlayer && { drafts: minded }) };
}

function tell() {
  const chosen = choices();
  if (chosen && isOpen()) socket.send(JSON.stringify(chosen));
  else if (!chosen) settle([]);
}

function tellSoon() {
  clearTimeout(telling);
  // A long text is sent once its writer pauses.
  telling = setTimeout(tell, Math.min(told.length / 10, 600));
}

export function deliver(tap) {
  return new Promise((resolve, reject) => {
    if (!isOpen()) return reject(new Error("no connection"));
    awaited.set(tap.request, { resolve, reject });
    socket.send(JSON.stringify({ tap, ...choices() }));
  });
}

function apply({ parts = {}, moment: marks = {}, replies = [], drawn_for, drafts, whole }) {
  if (drafts) change(JSON.parse(drafts));
  const changed = [];
  for (const [id, content] of Object.entries(parts)) {
    const element = document.getElementById(id);
    if (!element) continue;
    if (Array.isArray(content)) {
      arrange(element, content);
    } else {
      morph(element, content);
      restore(element);
      changed.push(element);
    }
  }
  const all = Object.entries({ ...(whole ? {} : moment), ...marks });
  moment = Object.fromEntries(all.filter(([, mark]) => mark !== null));
  drawnFor = drawn_for ?? drawnFor;
  for (const reply of replies) {
    awaited.get(reply.request)?.resolve(reply);
    awaited.delete(reply.request);
  }
  if (changed.length && Object.keys(page.drafts).length && !telling) tell();
  settle(changed);
}

function settle(changed) {
  if (isDrawn()) for (const form of document.querySelectorAll("[data-stale]")) delete form.dataset.stale;
  for (const listener of listeners) listener(changed);
}

// Nothing moves under a finger: news waits until the tap has landed.
function release() {
  const updates = held ?? [];
  held = undefined;
  clearTimeout(releasing);
  updates.forEach(apply);
}

function releaseIn(delay) {
  clearTimeout(releasing);
  releasing = setTimeout(release, delay);
}

function lose() {
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  for (const { reject } of awaited.values()) reject(new Error("no connection"));
  awaited.clear();
}

function connect() {
  if (socket) lose();
  heardAt = Date.now();
  let whole = true;
  const origin = location.origin.replace("http", "ws");
  socket = new WebSocket(`${origin}${document.body.dataset.home}/live${location.search}`);
  socket.onopen = () => {
    told = "";
    tell();
  };
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    if (!offline.hidden) offline.hidden = true;
    if (data === "{}") return;
    const update = { ...JSON.parse(data), whole };
    whole = false;
    if (held) held.push(update);
    else apply(update);
  };
  socket.onclose = ({ code }) => {
    if (code === NO_SEAT) return location.reload();
    lose();
    if (code === RESTARTING) setTimeout(watch, 400);
    else offline.hidden = false;
  };
}

function watch() {
  const silent = Date.now() - heardAt > SILENCE;
  if (silent) offline.hidden = false;
  if (silent || socket.readyState >= WebSocket.CLOSING) connect();
}

export function follow() {
  connect();
  onChange(tellSoon);
  setInterval(watch, 1_000);
  addEventListener("online", connect);
  addEventListener("offline", () => {
    offline.hidden = false;
    lose();
  });
  document.addEventListener("visibilitychange", watch);
  // A chance that was worked out for other values must not stand by the button.
  document.addEventListener("input", ({ target }) => {
    if (liveForms().includes(target.form)) target.form.dataset.stale = "";
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("button, label, summary, a")) return;
    held ??= [];
    releaseIn(LONGEST_HOLD);
  });
  document.addEventListener("pointerup", () => held && releaseIn(120));
  document.addEventListener("pointercancel", release);
  addEventListener("click", release);
}
