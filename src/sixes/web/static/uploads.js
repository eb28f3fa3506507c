// Files, whether they are chosen, dropped or pasted.

import { type, valuesOf } from "./drafts.js";
import { refuse, tell, hush } from "./notices.js";
import { carriedOut, newId, post, tidying } from "./outbox.js";

// Naming the kinds makes an iPhone send its photos as JPEG.
const PICTURES = "image/jpeg,image/png,image/webp,image/gif";
const TEXTS = ".md,.markdown,.txt,.zip";
const ACCEPTED = { adventure: TEXTS, writing: `${PICTURES},${TEXTS}`, sheet: ".toml,.txt,.md", import: "" };
const AN_HOUR = 3_600_000;
const LONGEST_TEXT = 2_200_000;

export function chooseFiles(does, control) {
  const accept = ACCEPTED[does.use] ?? PICTURES;
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: does.use === "writing" });
  input.onchange = () => take([...input.files], does, control);
  input.click();
}

async function take(files, { use, words }, control) {
  const box = control.form?.querySelector("textarea");
  // A text comes first, so that its pictures find their places in it.
  for (const file of files.sort((one, other) => isPicture(one) - isPicture(other))) {
    if (use === "writing" && isPicture(file)) {
      const reply = await upload(file, { use }, control);
      if (reply) illustrate(box, file.name, reply.path);
    } else if (use === "sheet" || (use === "writing" && !/\.zip$/i.test(file.name))) {
      type(box, await file.slice(0, LONGEST_TEXT).text());
    } else {
      const { rules = "", scene, caption } = valuesOf(control.form);
      const tidy = tidying(control);
      const query = { use: use === "writing" ? "adventure" : use, words: words ?? scene ?? caption ?? "", rules };
      const reply = await upload(file, query, control);
      if (reply) carriedOut(tidy, reply);
    }
  }
}

const isPicture = (file) => file.type.startsWith("image/");

async function upload(file, query, control) {
  const address = new URLSearchParams({ ...query, name: file.name, request: newId() });
  control.setAttribute("aria-busy", "true");
  tell(`Sending ${file.name}…`);
  const lost = { refusal: `${file.name} was not sent, since the connection failed. Try again.` };
  const reply = await post(`${document.body.dataset.home}/upload?${address}`, file, AN_HOUR).catch(() => lost);
  control.removeAttribute("aria-busy");
  if (reply.refusal) return refuse(reply.refusal);
  hush();
  return reply;
}

// It takes the place of a picture that the text names, or else goes below the line being written.
function illustrate(box, name, path) {
  const named = (address) => address.replaceAll("%20", " ").split(/[\\/]/).pop().toLowerCase() === name.toLowerCase();
  const text = box.value.replace(/(!\[[^\]\n]*\]\()([^)\n]+)\)/g, (whole, start, address) => (named(address) ? `${start}${path})` : whole));
  const at = `${text}\n`.indexOf("\n", box.selectionEnd);
  type(box, text === box.value ? `${text.slice(0, at)}\n\n![](${path})\n${text.slice(at)}` : text);
}

function takeFrom(event, files) {
  const control = event.target.closest?.("[data-drop]")?.querySelector(`[data-does*='"upload"']`);
  if (!files.length) return;
  event.preventDefault();
  if (control) take([...files], JSON.parse(control.dataset.does), control);
  else refuse("Nothing here takes a file. Use the button of what it is for, such as Portrait.");
}

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => takeFrom(event, event.dataTransfer.files));
document.addEventListener("paste", (event) => {
  if (!event.clipboardData.getData("text/plain")) takeFrom(event, event.clipboardData.files);
});
