import { follow } from "./live.js";
import { post, say } from "./taps.js";

const { live, enter, waiting } = document.body.dataset;

async function go(path, body, control, patience) {
  const reply = await post(path, body, patience).catch(() => ({ refusal: "No connection. Try again.", unsure: true }));
  if (reply.go) location.replace(reply.go);
  else say(reply.refusal, control);
  return reply;
}

// The secret stays in the address until the table has answered, so that a reload still has it.
async function takeLink() {
  const body = JSON.stringify({ command: "enter", values: { secret: [location.hash.slice(1)] } });
  const { unsure } = await go("/enter", body, document.querySelector("h2"));
  if (unsure) setTimeout(takeLink, 1_000);
}

if (live !== undefined) follow();
if (enter !== undefined) {
  takeLink();
  addEventListener("hashchange", takeLink);
}
if (waiting !== undefined) {
  setInterval(async () => {
    const response = await fetch(location.href).catch(() => null);
    if (response && !(await response.text()).includes("data-waiting")) location.reload();
  }, 1_000);
}
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-import]") && target.files[0]) go("/import", target.files[0], target, 3_600_000);
});
