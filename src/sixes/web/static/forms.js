// Reading and working the page's inputs. No rule is known here.

export function valuesOf(form) {
  const values = {};
  for (const input of form?.elements ?? []) {
    const unticked = ["checkbox", "radio"].includes(input.type) && !input.checked;
    if (!input.name || input.disabled || unticked || !input.value) continue;
    (values[input.name] ??= []).push((input.dataset.prefix ?? "") + input.value);
  }
  // A form that spells out a stat line says so with a pattern.
  if (form?.dataset.line) {
    values.sheet = [form.dataset.line.replace(/{(\w+)}/g, (_, name) => values[name] ?? "")];
  }
  return values;
}

// The settings under a sheet go with each roll that is made from it.
const knobsFor = (button) => (button.closest("#sheet") ? document.getElementById("knobs") : null);

export function valuesFor(button) {
  const own = Object.entries(JSON.parse(button.dataset.values ?? "{}"));
  return {
    ...valuesOf(knobsFor(button)),
    ...valuesOf(button.form),
    ...Object.fromEntries(own.map(([name, value]) => [name, [String(value)]])),
  };
}

// Returns what to do once the command has gone through. The button may be gone by then.
export function tidier(button) {
  const { form } = button;
  const once = knobsFor(button)?.querySelectorAll("[data-once]") ?? [];
  return () => {
    for (const input of once) {
      if (input.type !== "number") input.checked = input.defaultChecked;
      else input.value = input.defaultValue;
    }
    if (form && form.dataset.keep === undefined) form.reset();
    if (form?.dataset.closes !== undefined) form.closest("details")?.removeAttribute("open");
    if (["build", "seat claim"].includes(button.dataset.do)) scrollTo(0, 0);
    document.dispatchEvent(new Event("input"));
  };
}

document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (step) {
    const input = step.parentElement.querySelector("input");
    const value = Number(input.value) + Number(step.dataset.step);
    const blank = value < Number(input.min) || (value === 0 && !input.defaultValue);
    if (!blank) input.value = value;
    else input.value = input.defaultValue ? input.min : step.dataset.step > 0 ? input.min : "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (target.matches("[data-select]")) target.select();
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-opens]")) document.getElementById(target.dataset.opens).open = true;
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

// With all its hearts placed, the builder moves the one that was placed first.
const placed = new Map();
document.addEventListener("input", ({ target }) => {
  if (!target.dataset?.most) return;
  const ticked = (placed.get(target.name) ?? []).filter((box) => box.checked && box !== target);
  if (target.checked) ticked.push(target);
  if (ticked.length > target.dataset.most) ticked.shift().checked = false;
  placed.set(target.name, ticked);
});

// Whoever is ticked on one side is unticked on the other.
document.addEventListener("input", ({ target }) => {
  if (target.type !== "checkbox" || target.form?.dataset.either === undefined) return;
  for (const box of target.form.querySelectorAll(".chip [type=checkbox]:checked")) {
    if (box !== target && box.value === target.value) box.checked = false;
  }
});

document.addEventListener("change", async ({ target }) => {
  if (target.dataset.read && target.files[0]) {
    target.form.elements[target.dataset.read].value = await target.files[0].slice(0, 300_000).text();
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
});
document.addEventListener("submit", (event) => event.preventDefault());
