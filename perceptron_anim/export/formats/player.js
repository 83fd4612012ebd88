"use strict";
const find = (selector) => document.querySelector(selector);
// Only a stop has a `step`. A frame with no `story` or `part` keeps the one before.
const frames = JSON.parse(find("#frames").textContent);
const pictures = [...document.querySelectorAll("#picture svg")];
const parts = [];
frames.forEach((frame, k) => {
  if (frame.part) parts.push(Object.assign(frame.part, { first: k, picture: pictures[parts.length] }));
  frame.story ??= frames[k - 1].story;
  frame.part = parts.at(-1);
  frame.part.last = k;
});
const last = frames.length - 1;
const stops = [...frames.keys()].filter((k) => "step" in frames[k]);
const cues = stops.filter((k) => frames[k].cue);
const starts = [0];
for (const frame of frames) starts.push(starts.at(-1) + frame.seconds);

const chapter = find("#chapter");
const scrubber = find("#scrubber");
const story = find("#story");
const settings = find("main").dataset;
const loops = settings.loop === "true";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let current = 0; // the frame on show
let time = 0;
let goal = null; // while moving: the stop to rest at, or Infinity to play on
let request = 0;
let inDeck = false; // in an iframe of a reveal.js deck
let pressed = null; // in the snippet for a deck: how many of its slide's fragments are shown
let onScreen = true;
let tabbing = true; // focus came by the keyboard, not by a click

function clock(rounded) {
  const seconds = rounded + 0.001; // a sum of frames may fall a hair short of a whole second
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function show(k) {
  const { part } = frames[k];
  for (const { picture } of parts) picture.style.display = picture === part.picture ? "" : "none";
  find("#picture").style.background = part.page;
  chapter.selectedIndex = parts.indexOf(part);
  scrubber.value = part.picture.dataset.frame = current = k;
  // Rounding cannot put the middle of a frame in its neighbour.
  part.picture.setCurrentTime(starts[k] - starts[part.first] + frames[k].seconds / 2);
  const { step } = frames[stops.find((at) => at >= k)];
  const place = `${part.unit} ${step} of ${frames[part.last].step}`;
  const name = chapter.value.trim();
  scrubber.setAttribute("aria-valuetext", part.last > part.first || !name ? place : name);
  find("#clock").textContent = `${clock(starts[k === last ? k + 1 : k])} / ${clock(starts.at(-1))}`;
  if (story.textContent !== frames[k].story) story.textContent = frames[k].story;
}

// A long run is thinned, so a step to or from the stop before `stop` may pass over some.
function reportGap(stop) {
  const { first, unit } = frames[stop].part;
  const from = frames[stops.findLast((k) => first <= k && k < stop) ?? stop].step + 1;
  const to = frames[stop].step - 1;
  const which = from === to ? ` ${from}` : `s ${from} to ${to}`;
  find("#skipped").textContent = from > to ? "" : `Skipped ${unit}${which}`;
}

function head(towards) {
  cancelAnimationFrame(request);
  goal = towards;
  find("#play").setAttribute("aria-label", goal === Infinity ? "Pause" : "Play");
  // Announcing every step of a running animation would drown a screen reader.
  story.setAttribute("aria-live", goal === Infinity ? "off" : "polite");
  story.setAttribute("aria-busy", Number.isFinite(goal));
  if (goal !== null && onScreen) request = requestAnimationFrame((now) => tick(now, now));
}

function tick(before, now) {
  // A hidden tab gets no ticks, and should not leap ahead on its return.
  time += Math.min((now - before) / 1000, 0.25) * find("#speed").value;
  if (time >= starts[goal]) return seek(goal);
  if (time >= starts.at(-1) && !loops) return seek(last);
  time %= starts.at(-1);
  const k = starts.findLastIndex((start) => start <= time);
  if (k !== current) show(k);
  request = requestAnimationFrame((later) => tick(now, later));
}

function seek(k) {
  if (k !== goal) reportGap(0);
  head(null);
  time = starts[k];
  show(k);
}

function play() {
  if (current === last) seek(0);
  reportGap(0);
  head(Infinity);
}

function pause() {
  head(null);
}

function toggle() {
  goal === Infinity ? pause() : play();
}

function playTo(stop) {
  const jumps = calm.matches || stop <= current + 1;
  seek(jumps ? stop : current + 1);
  if (!jumps) head(stop);
}

// Plays the sweep to the next stop. A press in mid-sweep counts from that sweep's end.
function next() {
  const sweeping = Number.isFinite(goal);
  const stop = stops.find((k) => k > (sweeping ? goal : current)) ?? last;
  const moved = stop !== current;
  (sweeping ? seek : playTo)(stop);
  if (moved) reportGap(stop);
}

function previous() {
  seek(stops.findLast((k) => k < current) ?? 0);
  reportGap(stops.find((k) => k > current) ?? 0);
}

// A press while it plays to a cue ends that at once, so that no verdict is passed over.
function nextCue() {
  Number.isFinite(goal) ? seek(goal) : playTo(cues.find((k) => k > current) ?? last);
}

function previousCue() {
  seek(cues.findLast((k) => k < current) ?? 0);
}

// A tenth of the stops, forwards or backwards.
function leap(sign) {
  const at = stops.findLastIndex((k) => k <= current) + sign * Math.ceil(stops.length / 10);
  seek(stops[Math.max(0, at)] ?? last);
}

function fullscreen() {
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

const keys = {
  ArrowRight: next,
  PageDown: next,
  ArrowLeft: previous,
  PageUp: previous,
  Home: () => seek(0),
  End: () => seek(last),
  " ": toggle,
};
if (parts.length > 1) {
  keys.PageDown = nextCue;
  keys.PageUp = previousCue;
  keys.ArrowDown = () => seek(Math.min(frames[current].part.last + 1, last));
  keys.ArrowUp = () => seek(frames[Math.max(current - 1, 0)].part.first);
}
const shifted = { ArrowRight: () => leap(1), ArrowLeft: () => leap(-1) };

addEventListener("pointerdown", () => (tabbing = false));
addEventListener("keydown", (event) => {
  tabbing ||= event.key === "Tab";
  const action = (event.shiftKey && shifted[event.key]) || keys[event.key];
  const pressesControl =
    event.key === " "
      ? tabbing && event.target.matches("button, select")
      : /Arrow(Up|Down)/.test(event.key) && event.target.matches("select");
  if (!action || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const forwards = action === next || action === nextCue;
  const pastEnd = forwards ? current === last : [previous, previousCue].includes(action) && current === 0;
  if (pastEnd && goal === null && inDeck) {
    // Hand the clicker back to the deck.
    parent.postMessage(JSON.stringify({ method: forwards ? "next" : "prev" }), "*");
    parent.focus();
  } else action();
});

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (Number.isInteger(data?.shown)) follow(data);
  if (pressed !== null) return;
  // reveal.js tells any iframe when its slide comes and goes.
  if (data === "slide:stop") pause();
  if (data !== "slide:start") return;
  inDeck = true;
  begin();
});

// The snippet for a deck tells how many of its fragments are shown. Each stands for a cue.
function follow({ shown, total, present }) {
  // The file may have been saved again since the snippet was made.
  const cue = (n) => (n < total ? (cues[n] ?? last) : last);
  document.documentElement.classList.add("presented");
  if (present && pressed !== null && shown === pressed + 1) {
    seek(cue(pressed));
    playTo(cue(shown));
  } else if (shown !== pressed || !present) seek(cue(shown));
  pressed = shown;
}

function begin() {
  seek(0);
  const waits = settings.paused === "true" || location.hash === "#paused" || calm.matches;
  if (last > 0 && !waits) play();
}

find("#play").onclick = find("#picture").onclick = toggle;
find("#next").onclick = next;
find("#previous").onclick = previous;
find("#fullscreen").onclick = fullscreen;
find("#fullscreen").hidden = !document.fullscreenEnabled;
scrubber.max = last;
scrubber.oninput = () => seek(scrubber.valueAsNumber);
chapter.onchange = () => seek(parts[chapter.selectedIndex].first);
calm.onchange = pause;
new IntersectionObserver((changes) => {
  onScreen = changes.at(-1).isIntersecting;
  head(goal);
}).observe(find("#picture"));
for (const picture of pictures) picture.pauseAnimations();
// The picture's clock starts only when the page has loaded.
addEventListener("load", () => show(current));
begin();
