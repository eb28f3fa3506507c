// Brings a part of the page up to date in place. Elements that stay keep their typed text, focus,
// scroll position and open state, because only attributes are touched, never properties.

const LOCAL_ATTRIBUTES = new Set(["open", "aria-busy", "data-stale"]);
const template = document.createElement("template");
const arrivals = new WeakMap();

// A control that would do something else is another control, so one never turns into the next.
function kindOf(node) {
  if (!node.tagName) return node.nodeName;
  const key = node.getAttribute("data-key") ?? node.getAttribute("data-does") ?? node.getAttribute("data-draft");
  return `${node.nodeName} ${key ?? node.classList[0]}`;
}

// How many milliseconds an element has been on the page.
export function ageOf(element) {
  while (element && !arrivals.has(element)) element = element.parentElement;
  return element ? performance.now() - arrivals.get(element) : Infinity;
}

export function morph(element, html) {
  const hadFocus = element.contains(document.activeElement) && document.activeElement.matches(":focus-visible");
  template.innerHTML = html;
  morphChildren(element, template.content);
  // The focus stays near, but on no button, where a held key would press it.
  if (hadFocus && !element.contains(document.activeElement)) {
    element.querySelector("[tabindex='-1']")?.focus();
  }
}

// Makes a list hold the parts with these ids, in this order.
export function arrange(list, ids) {
  const wanted = new Set(ids);
  for (const child of [...list.children]) if (!wanted.has(child.id)) child.remove();
  let cursor = list.firstElementChild;
  for (const id of ids) {
    if (cursor?.id === id) {
      cursor = cursor.nextElementSibling;
    } else {
      const part = document.getElementById(id) ?? Object.assign(document.createElement("div"), { id });
      arrivals.set(list.insertBefore(part, cursor), performance.now());
    }
  }
}

function morphChildren(parent, fresh) {
  const waiting = new Map();
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    const kind = kindOf(node);
    if (waiting.has(kind)) waiting.get(kind).push(node);
    else waiting.set(kind, [node]);
  }
  const pairs = [...fresh.childNodes].map((node) => [node, waiting.get(kindOf(node))?.shift()]);
  for (const unmatched of waiting.values()) unmatched.forEach((node) => node.remove());
  let cursor = parent.firstChild;
  for (const [node, old] of pairs) {
    // Moving an element would blur it, so text makes way for elements and not the reverse.
    while (cursor && cursor !== old && old?.tagName && !cursor.tagName) cursor = cursor.nextSibling;
    if (old && old === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(old ?? node, cursor);
    if (!old) arrivals.set(node, performance.now());
    else if (!old.isEqualNode(node)) morphNode(old, node);
  }
}

function morphNode(old, fresh) {
  if (!old.tagName) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (LOCAL_ATTRIBUTES.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
