// The one way from a tap to what its control does. No rule is known here.

import { type, valuesOf } from "./drafts.js";
import { isDrawn, moment, onUpdate } from "./live.js";
import { ageOf } from "./morph.js";
import { agreed, refuse, tell } from "./notices.js";
import { send, tidying } from "./outbox.js";
import { change, toggle } from "./page.js";
import { closePane, openPane } from "./panes.js";
import { chooseFiles } from "./uploads.js";

const DOUBLE_TAP = 600;
const ONE_SPOT = 28;
// Nobody aims at a control this soon, so the tap was meant for what stood there before.
const JUST_APPEARED = 250;
let last = { timeStamp: -Infinity };
let pressWhenDrawn;

const doesOf = (control) => JSON.parse(control.dataset.does);
const asTexts = (values = {}) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, [value].flat().map(String)]));

function isFilledIn(form) {
  const unchosen = form?.querySelector("[data-required]:not(:has(:checked))");
  if (unchosen) refuse(`First choose: ${unchosen.getAttribute("aria-label")}.`);
  unchosen?.scrollIntoView({ block: "nearest" });
  return !unchosen && (form?.reportValidity() ?? true);
}

async function give({ command, values }, control) {
  const { form } = control;
  if (control.matches("[aria-busy]") || !isFilledIn(form)) return;
  const tap = { command, values: { ...valuesOf(form), ...asTexts(values) }, moment };
  const label = control.querySelector(".label")?.firstChild.textContent ?? control.textContent;
  const letter = { tap, label: label.trim(), ...tidying(control) };
  if (control.dataset.asks && !(await agreed(control.dataset.asks))) return;
  if (form && "clears" in form.dataset) {
    letter.label = letter.cleared = form.elements[0].value;
    type(form.elements[0], "");
    return send(letter);
  }
  // The last answer must not stand under a new question.
  form?.querySelector("[data-answer]")?.replaceChildren();
  const lastRoll = control.closest("#choice") && document.querySelector("[data-moves-on]");
  if (lastRoll) change(doesOf(lastRoll).page);
  send(letter, control);
}

const WAYS = {
  do: give,
  open: ({ pane, values }, control) => openPane({ pane, values: asTexts(values) }, control),
  choose: ({ page }) => change("tab" in page && "reading" in page ? { ...page, panels: [] } : page),
  toggle: ({ among, names }) => toggle(among, names),
  upload(does, control) {
    if (does.use !== "backdrop" || isFilledIn(control.form)) chooseFiles(does, control);
  },
  visit({ path, new_tab }) {
    const address = path.startsWith("/") ? path : `${document.body.dataset.home}/${path}`;
    if (new_tab) open(address);
    else location.assign(address);
  },
};

// The first tap of a double one may already have put another control under the finger.
function dropSecondTap(event) {
  const { target, detail, clientX, clientY, timeStamp } = event;
  if (!detail || !target.closest("button, summary, a, .chips")) return;
  const repeats = Boolean(target.closest(".repeats"));
  const near = Math.hypot(clientX - last.clientX, clientY - last.clientY) < ONE_SPOT;
  if (near && timeStamp - last.timeStamp < DOUBLE_TAP && !(repeats && last.repeats)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { clientX, clientY, timeStamp, repeats };
  }
}

function onTap({ target, detail }) {
  if (target.closest("[data-closes]")) closePane();
  if (target.closest("[data-prints]")) print();
  const control = target.closest("[data-does]");
  if (!control) return;
  const does = doesOf(control);
  if (control.closest(".preview")) tell("This is how it will look. Save it, to play it.");
  else if (control.matches("[aria-disabled]")) refuse(control.title);
  else if (detail && does.type === "do" && ageOf(control) < JUST_APPEARED) tell("That had only just appeared. Tap it again if you mean it.");
  else WAYS[does.type](does, control);
}

function pressFirst(form) {
  (form.querySelector(".main") ?? form.querySelector("[data-does]"))?.click();
}

function onKey(event) {
  const { key, target } = event;
  if (key === "Enter" && target.matches("form input:not([readonly])") && !event.isComposing) {
    event.preventDefault();
    // What a search finds first is not known until it has been drawn.
    if (target.name === "words" && !isDrawn()) pressWhenDrawn = target.form;
    else pressFirst(target.form);
  } else if (key === "/" && !target.matches("input, textarea, select")) {
    document.querySelector("[data-shortcut]")?.click();
    event.preventDefault();
  }
}

document.addEventListener("click", dropSecondTap, { capture: true });
document.addEventListener("click", onTap);
document.addEventListener("keydown", onKey);
document.addEventListener("submit", (event) => event.preventDefault());
onUpdate(() => {
  const form = isDrawn() && pressWhenDrawn;
  if (!form) return;
  pressWhenDrawn = undefined;
  pressFirst(form);
});
