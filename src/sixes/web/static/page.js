// What this reader has chosen, typed and opened. It outlives a reload, and the server draws from it.

const NAME = location.pathname + location.search;
// These outlive the tab as well.
const LASTING = ["learned", "muted", "read", "readAt"];

// Storage can be full or forbidden, and the page then works until it is reloaded.
function stored(storage) {
  try {
    return JSON.parse(window[storage].getItem(NAME)) ?? {};
  } catch {
    return {};
  }
}

function store(storage, values) {
  try {
    window[storage].setItem(NAME, JSON.stringify(values));
  } catch {}
}

export const page = {
  tab: document.body.dataset.tab,
  panels: [],
  playing: "",
  reading: null,
  picked: [],
  opened: [],
  seen: "",
  learned: [],
  muted: [],
  read: "",
  readAt: 0,
  drafts: {},
  folds: {},
  outbox: [],
  ...stored("sessionStorage"),
  ...stored("localStorage"),
};

export const isNew = !stored("sessionStorage").tab;

const listeners = [];
let saving;

function save() {
  clearTimeout(saving);
  store("sessionStorage", page);
  store("localStorage", Object.fromEntries(LASTING.map((name) => [name, page[name]])));
}

export function change(values = {}) {
  Object.assign(page, values);
  for (const listener of listeners) listener();
  clearTimeout(saving);
  saving = setTimeout(save, 300);
}

export function toggle(among, names) {
  const others = page[among].filter((name) => !names.includes(name));
  const allThere = page[among].length - others.length === names.length;
  change({ [among]: allThere ? others : [...others, ...names] });
}

export const onChange = (listener) => listeners.push(listener);

addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
