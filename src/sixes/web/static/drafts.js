// A draft belongs to its writer. Every input is kept under its form's key until that form is sent.

import { change, page } from "./page.js";

const MOST_DRAFTS = 40;

const isBox = (input) => input.type === "checkbox";
const inputsOf = (form) => [...form.elements].filter((input) => input.name);
const keyOf = ({ name, value, type, dataset }) =>
  JSON.stringify([name, dataset.prefix, dataset.nth, type === "checkbox" ? value : ""]);
export const formsIn = (root) => [...root.querySelectorAll("form[data-draft]")];

export function valuesOf(form) {
  const values = {};
  for (const input of form ? inputsOf(form) : []) {
    const unticked = ["checkbox", "radio"].includes(input.type) && !input.checked;
    if (unticked || !input.value) continue;
    (values[input.name] ??= []).push((input.dataset.prefix ?? "") + input.value);
  }
  return values;
}

function remember(input) {
  const key = input.form.dataset.draft;
  const { [key]: draft = {}, ...others } = page.drafts;
  draft[keyOf(input)] = isBox(input) ? input.checked : input.value;
  const kept = Object.entries(others).slice(-MOST_DRAFTS);
  change({ drafts: { ...Object.fromEntries(kept), [key]: draft } });
}

// Puts drafts and open folds back into a part that has just been drawn.
export function restore(root) {
  const forms = root.closest("form[data-draft]") ? [root.closest("form")] : formsIn(root);
  for (const form of forms) {
    const draft = page.drafts[form.dataset.draft];
    for (const input of draft ? inputsOf(form) : []) {
      const kept = draft[keyOf(input)];
      if (kept === undefined) continue;
      if (isBox(input)) input.checked = kept;
      else if (input.type === "radio") input.checked ||= input.value === kept;
      else if (input.value !== kept && input !== document.activeElement) input.value = kept;
    }
  }
  for (const fold of root.querySelectorAll("details[data-key]:not([open])")) {
    if (page.folds[foldKey(fold)]) fold.open = true;
  }
}

export function forget(key) {
  const { [key]: draft, ...drafts } = page.drafts;
  if (!draft) return;
  for (const form of formsIn(document)) if (form.dataset.draft === key) form.reset();
  change({ drafts });
}

export function type(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// With as many ticked as a form allows, a further tick takes the place of the first.
function makeRoom(box) {
  const others = inputsOf(box.form).filter((one) => one.name === box.name && one.checked && one !== box);
  if (others.length < Number(box.dataset.most)) return;
  const first = others.sort((one, other) => (one.tickedAt ?? 0) - (other.tickedAt ?? 0))[0];
  first.checked = false;
  remember(first);
}

document.addEventListener("input", ({ target, timeStamp }) => {
  if (target.form?.dataset.draft === undefined || !target.name) return;
  if (target.dataset.most && target.checked) makeRoom(target);
  target.tickedAt = timeStamp;
  remember(target);
});

const foldKey = (fold) => `${fold.closest("form")?.dataset.draft ?? ""} ${fold.dataset.key}`;

document.addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold?.dataset.key) {
    const { [foldKey(fold)]: _, ...folds } = page.folds;
    change({ folds: fold.open ? folds : { ...folds, [foldKey(fold)]: true } });
  }
  const step = target.closest("[data-step]");
  if (step) stepBy(step.parentElement.querySelector("input"), Number(step.dataset.step));
  if (target.matches("input[readonly]")) target.select();
});

// An input that began blank steps back to blank.
function stepBy(input, step) {
  const [low, high] = [Number(input.min), Number(input.max)];
  const value = Math.min(Number(input.value) + step, high);
  const blank = !input.defaultValue && !input.required && (value === 0 || (value < low && step < 0));
  type(input, blank ? "" : String(Math.max(value, low)));
}
