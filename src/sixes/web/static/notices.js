// Refusals and other short news. They lie over the page, so nothing moves to make room.

const notice = document.getElementById("notice");
const question = document.getElementById("question");
const SHOWN = 6_000;
let fading;

export function note(text, actions = {}) {
  const line = Object.assign(document.createElement("p"), { className: "notice" });
  line.append(Object.assign(document.createElement("span"), { textContent: text, dir: "auto" }));
  for (const [textContent, onclick] of Object.entries(actions)) {
    line.append(Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
  }
  return line;
}

export function hush() {
  clearTimeout(fading);
  if (notice.firstChild) notice.replaceChildren();
}

// It stays until it is tapped, or until the next thing is done.
export function refuse(text, actions = {}) {
  hush();
  notice.append(note(text, { ...actions, OK: hush }));
}

export function tell(text) {
  hush();
  notice.append(Object.assign(note(text), { className: "notice calm" }));
  fading = setTimeout(hush, SHOWN);
}

export function agreed(text) {
  return new Promise((resolve) => {
    question.querySelector("p").textContent = text;
    question.onclick = ({ target }) => target.value && question.close(target.value);
    question.onclose = () => resolve(question.returnValue === "yes");
    question.returnValue = "";
    question.showModal();
  });
}
