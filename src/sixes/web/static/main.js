import "./attention.js";
import "./fit.js";
import "./taps.js";
import { restore } from "./drafts.js";
import { follow, onUpdate } from "./live.js";
import { refuse } from "./notices.js";
import { post, sendAll } from "./outbox.js";

const { live, enter, waiting } = document.body.dataset;
const WHEN = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

// Only the browser knows its reader's time zone.
function showTimes(root) {
  for (const time of root.querySelectorAll("time[data-at]")) {
    time.textContent = new Date(time.dataset.at * 1_000).toLocaleString([], WHEN);
  }
}

// The secret stays in the address until the table has answered, so that a reload still has it.
async function takeLink() {
  const body = JSON.stringify({ command: "enter", values: { secret: [location.hash.slice(1)] } });
  const reply = await post("/enter", body).catch(() => ({ refusal: "No connection. Trying again…", again: true }));
  if (reply.go) return location.replace(reply.go);
  refuse(reply.refusal);
  if (reply.again) setTimeout(takeLink, 1_000);
}

async function reloadOnceAnswered() {
  const response = await fetch(location.href).catch(() => null);
  if (response && !(await response.text()).includes("data-waiting")) location.reload();
}

restore(document.body);
showTimes(document);
onUpdate((parts) => parts.forEach(showTimes));
if (live !== undefined) follow();
if (waiting !== undefined) setInterval(reloadOnceAnswered, 1_000);
if (enter !== undefined) {
  takeLink();
  addEventListener("hashchange", takeLink);
}
sendAll();
