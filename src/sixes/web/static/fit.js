// Keeps in sight what matters most: on a phone one's own roll, and for the GM whose turn it is.

import { onUpdate } from "./live.js";

const STEPS = ["tight", "tighter", "tightest"];
const spotlight = document.querySelector(".phone #spotlight");
const roster = document.getElementById("roster");
let frame, current;

function fitRoll() {
  if (spotlight.className) spotlight.className = "";
  if (!spotlight.querySelector(".roll")) return;
  for (const step of STEPS) {
    if (spotlight.scrollHeight <= spotlight.clientHeight + 1) return;
    spotlight.classList.add(step);
  }
}

// Just before the page is painted, so that it is laid out no oftener than it would be anyway.
function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fitRoll);
}

function followTheTurn() {
  const row = roster.querySelector("[aria-current]");
  if (row !== current && !roster.matches(":hover")) row?.scrollIntoView({ block: "nearest" });
  current = row;
}

if (spotlight) {
  onUpdate((parts) => parts.length && fitSoon());
  // Its room changes with the window, and when its tab comes to the front.
  new ResizeObserver(fitSoon).observe(spotlight.parentElement);
}
if (roster) onUpdate(followTheTurn);
