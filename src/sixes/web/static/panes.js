// Tabs, and the pane that lies over the table. Panes stack, so closing one returns to the last.

import { isDrawn, onUpdate } from "./live.js";
import { change, onChange, page } from "./page.js";

const pane = document.getElementById("pane");
const MOST_PANES = 8;
let opener, focused;

export const topPanel = () => JSON.stringify(page.panels.at(-1));
// A form is done with once it has led somewhere, but a sheet or a menu is there to come back to.
export const isInAForm = (control) => Boolean(control.closest(".pane:not([data-stays])"));

export function openPane(panel, control) {
  const within = pane.contains(control);
  const leadsOn = isInAForm(control) && panel.pane !== "help";
  const below = within ? page.panels.slice(-MOST_PANES, leadsOn ? -1 : undefined) : [];
  if (!within) opener = control;
  change({ panels: [...below, panel] });
}

export function closePane(which = topPanel()) {
  if (which === topPanel()) change({ panels: page.panels.slice(0, -1) });
}

function showPane() {
  if (!page.panels.length) {
    if (!pane.hidden && pane.contains(document.activeElement)) opener?.focus();
    if (!pane.hidden) pane.hidden = true;
    focused = undefined;
  } else if (isDrawn() && pane.firstElementChild && focused !== topPanel()) {
    pane.hidden = false;
    focused = topPanel();
    (pane.querySelector("[name=words]") ?? pane.querySelector("h2")).focus();
  }
  if (document.body.classList.contains("covered") === pane.hidden) document.body.classList.toggle("covered");
}

function showTab() {
  const tabs = document.querySelectorAll("[data-shows]");
  if (document.body.dataset.tab === page.tab && tabs[0].hasAttribute("aria-pressed")) return;
  document.body.dataset.tab = page.tab;
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.shows === page.tab);
}

if (pane) {
  showTab();
  onChange(showTab);
  onChange(() => page.panels.length || showPane());
  onUpdate(showPane);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && page.panels.length && !document.querySelector("dialog[open]")) closePane();
  });
}
