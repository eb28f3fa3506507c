// For someone who is looking elsewhere: that they are wanted, and what they have not read.

import { onUpdate } from "./live.js";
import { change, onChange, page } from "./page.js";

const story = document.getElementById("story");
const unread = document.getElementById("unread");
const icon = document.querySelector("link[rel=icon]");
const sideBySide = matchMedia("(min-width: 1100px)");
const { title } = document;
const OWN_DOING = 1_500;
const MOST_COUNTED = 20;
const A_WHILE = 3_600_000;
let wanted, audio;
let tappedAt = -Infinity;
let unreadAtTheTap = 0;
let arrived = false;

function chime() {
  navigator.vibrate?.([80, 60, 80]);
  if (page.muted.includes("chime")) return;
  audio ??= new AudioContext();
  [660, 880].forEach((frequency, nth) => {
    const at = audio.currentTime + nth * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.06, at).exponentialRampToValueAtTime(0.001, at + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  });
}

function call() {
  const choice = document.querySelector("#choice [data-wanted]");
  const now = choice?.dataset.draft;
  if (now === wanted) return;
  // A browser plays nothing until its page has been tapped.
  if (now && tappedAt > 0 && performance.now() - tappedAt > OWN_DOING) chime();
  if (!now !== !wanted) icon.href = now ? "/static/wanted.svg" : "/static/icon.svg";
  document.title = now ? `● ${choice.querySelector("h2")?.textContent ?? "Your turn"} · ${title}` : title;
  wanted = now;
}

// A line's id holds its place in the story: a12-1-3 comes before a13-1-0.
const byPlace = new Intl.Collator("en", { numeric: true });
const isAfter = (id, other) => byPlace.compare(id, other) > 0;

function unreadLines() {
  const lines = [];
  for (let line = story.lastElementChild; line && isAfter(line.id, page.read); line = line.previousElementSibling) {
    lines.push(line);
  }
  return lines;
}

function markRead() {
  const read = story.lastElementChild?.id;
  if (read && read !== page.read) change({ read, readAt: Date.now() });
}

function count() {
  if (!story.firstChild) return;
  if (!arrived) comeBack();
  if (!document.hidden && (page.tab === "story" || sideBySide.matches)) markRead();
  const lines = unreadLines().length;
  const text = lines > MOST_COUNTED ? `${MOST_COUNTED}+` : String(lines);
  if (unread.textContent !== text) Object.assign(unread, { textContent: text, hidden: text === "0" });
}

// After a while away, the story opens at what was missed.
function comeBack() {
  arrived = true;
  if (!page.read) return markRead();
  const first = unreadLines().at(-1);
  if (!first || Date.now() - page.readAt < A_WHILE) return;
  first.classList.add("missed");
  change({ tab: "story" });
  first.scrollIntoView();
}

if (story) {
  onUpdate(call);
  onUpdate(count);
  onChange(() => page.tab === "story" && count());
  document.addEventListener("visibilitychange", count);
  document.addEventListener("click", () => {
    tappedAt = performance.now();
    unreadAtTheTap = parseInt(unread.textContent);
  });
  // What comes of one's own tap is no news.
  document.addEventListener("carriedout", () => {
    if (!unreadAtTheTap) markRead();
    count();
  });
}
