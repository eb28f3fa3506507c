// Following the game. Each connection begins with the whole page, so a gap needs no mending.

import { valuesOf } from "./forms.js";
import { morph } from "./morph.js";
import { keepNote } from "./taps.js";

const NO_SEAT = 4403;
const RESTARTING = 1012;
const SILENCE = 12_000;
const SHOWN = 6_000;
const offline = document.getElementById("offline");
const latest = document.getElementById("latest");
let socket, heard, told, focus, newest, fading, current, inScene;

function tellKnobs() {
  const live = [...document.querySelectorAll("form[data-live]")];
  const forms = JSON.stringify({ forms: Object.fromEntries(live.map((f) => [f.dataset.live, valuesOf(f)])) });
  if (socket.readyState === WebSocket.OPEN && forms !== told && forms.length < 30_000) socket.send((told = forms));
}

function tellFocus() {
  if (focus && socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ focus }));
}

// On a phone the log is out of sight, so its newest entry is repeated under the thumb.
function showLatest() {
  const html = document.querySelector("#log .chapter")?.outerHTML ?? "";
  if (latest && newest !== undefined && html !== newest) {
    latest.innerHTML = html;
    clearTimeout(fading);
    fading = setTimeout(() => latest.replaceChildren(), SHOWN);
  }
  newest = html;
}

// In a long turn order, the list scrolls to whoever is up. The page itself stays where it is.
function showCurrent() {
  const row = document.querySelector(".member.current");
  if (row && row !== current) row.closest(".order").scrollTop = row.offsetTop - row.offsetHeight;
  current = row;
}

// A scene begins above the cast, where the GM may have scrolled it out of sight.
function showScene() {
  const panel = document.querySelector("#scene .panel");
  if (panel && !inScene) panel.closest(".column")?.scrollTo(0, 0);
  inScene = Boolean(panel);
}

function connect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  heard = Date.now();
  told = undefined;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${document.body.dataset.home}/live`);
  socket.onopen = tellFocus;
  socket.onmessage = ({ data }) => {
    heard = Date.now();
    offline.hidden = true;
    for (const [id, html] of Object.entries(JSON.parse(data))) {
      const element = document.getElementById(id);
      if (element) morph(element, html);
    }
    keepNote();
    showLatest();
    showCurrent();
    showScene();
    tellKnobs();
  };
  socket.onclose = ({ code }) => {
    if (code === NO_SEAT) return location.reload();
    if (code === RESTARTING) return setTimeout(connect, 400);
    offline.hidden = false;
  };
}

function watch() {
  if (socket.readyState === WebSocket.CLOSED || Date.now() - heard > SILENCE) {
    offline.hidden = false;
    connect();
  }
}

export function follow() {
  connect();
  setInterval(watch, 1_000);
  addEventListener("online", connect);
  addEventListener("offline", () => (offline.hidden = false));
  document.addEventListener("visibilitychange", watch);
  document.addEventListener("input", tellKnobs);
  document.addEventListener("click", ({ target }) => {
    if (latest?.contains(target)) latest.replaceChildren();
    const card = target.closest("[data-focus]");
    if (!card) return;
    focus = Number(card.dataset.focus);
    tellFocus();
    document.querySelector("#sheet h2")?.scrollIntoView({ block: "nearest" });
  });
}
