// Brings a part of the page up to date in place. Elements that stay keep their typed text, focus,
// scroll position and open state, because only attributes are touched, never properties.

const keyOf = (node) => node.id || node.dataset?.key || "";
const isLocal = (node) => node.dataset?.local !== undefined;
const LOCAL_ATTRIBUTES = new Set(["open", "aria-busy"]);

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

function morphChildren(parent, fresh) {
  const waiting = new Map();
  const kind = (node) => `${node.nodeName} ${keyOf(node)}`;
  for (const node of parent.childNodes) {
    if (isLocal(node)) continue;
    if (!waiting.has(kind(node))) waiting.set(kind(node), []);
    waiting.get(kind(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [node, waiting.get(kind(node))?.shift()]);
  for (const unmatched of waiting.values()) unmatched.forEach((node) => node.remove());
  let cursor = parent.firstChild;
  for (const [node, old] of pairs) {
    // Moving an element would blur it, so text makes way for elements and not the reverse.
    while (cursor && cursor !== old && (isLocal(cursor) || (old?.tagName && !cursor.tagName))) {
      cursor = cursor.nextSibling;
    }
    if (old && old === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(old ?? node, cursor);
    if (old) morphNode(old, node);
  }
}

function morphNode(old, fresh) {
  if (!old.tagName) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes, ...fresh.attributes]) {
    const value = fresh.getAttribute(name);
    if (LOCAL_ATTRIBUTES.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  // A part inside this one has updates of its own.
  if (old.dataset.part === undefined) morphChildren(old, fresh);
}
