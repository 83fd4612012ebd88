"use strict";
const find = (selector) => document.querySelector(selector);
// A frame is a whole picture, or a patch to lay `at` a place. Only stops have a `story`.
const frames = JSON.parse(find("#frames").textContent);
const last = frames.length - 1;
const stops = [...frames.keys()].filter((k) => frames[k].story !== null);
const starts = [0];
for (const frame of frames) starts.push(starts.at(-1) + frame.seconds);

const canvas = find("canvas");
const scrubber = find("#scrubber");
const story = find("#story");
const loops = find("main").dataset.loop === "true";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let current = 0; // the frame to show
let painted = -1; // the frame on the canvas
let painting = false;
let time = 0;
let goal = null; // while moving: the stop to rest at, or Infinity to play on
let request = 0;
let inDeck = false; // in an iframe of a reveal.js deck

function decode(frame) {
  const bytes = Uint8Array.from(atob(frame.webp), (letter) => letter.charCodeAt(0));
  return createImageBitmap(new Blob([bytes], { type: "image/webp" }));
}

// Decoding takes time, so this catches up with `current` and skips what it has passed.
async function paint() {
  if (painting) return;
  painting = true;
  while (painted !== current) {
    const target = current;
    let first = target;
    while (frames[first].at && first !== painted + 1) first--;
    const needed = frames.slice(first, target + 1);
    const bitmaps = await Promise.all(needed.map(decode));
    bitmaps.forEach((bitmap, k) => {
      canvas.getContext("2d").drawImage(bitmap, ...(needed[k].at ?? [0, 0]));
      bitmap.close();
    });
    canvas.dataset.frame = painted = target;
  }
  painting = false;
}

function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function show(k) {
  scrubber.value = current = k;
  const stop = stops.findLastIndex((at) => at <= k);
  scrubber.setAttribute("aria-valuetext", `step ${stop + 1} of ${stops.length}`);
  find("#clock").textContent = `${clock(starts[k === last ? k + 1 : k])} / ${clock(starts.at(-1))}`;
  const words = frames[stops[stop]].story;
  if (story.textContent !== words) story.textContent = words;
  paint();
}

function head(towards) {
  cancelAnimationFrame(request);
  goal = towards;
  find("#play").setAttribute("aria-label", goal === Infinity ? "Pause" : "Play");
  // Announcing every step of a running animation would drown a screen reader.
  story.setAttribute("aria-live", goal === Infinity ? "off" : "polite");
  if (goal !== null) request = requestAnimationFrame((now) => tick(now, now));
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
  head(null);
  time = starts[k];
  show(k);
}

function play() {
  if (current === last) seek(0);
  head(Infinity);
}

function pause() {
  head(null);
}

function toggle() {
  goal === Infinity ? pause() : play();
}

// Plays the sweep to the next stop. A press in mid-sweep counts from that sweep's end.
function next() {
  const sweeping = Number.isFinite(goal);
  const stop = stops.find((k) => k > (sweeping ? goal : current)) ?? last;
  if (sweeping || calm.matches || stop <= current + 1) return seek(stop);
  seek(current + 1);
  head(stop);
}

function previous() {
  seek(stops.findLast((k) => k < current) ?? 0);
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

addEventListener("keydown", (event) => {
  const action = keys[event.key];
  const pressesControl = event.key === " " && event.target.matches("button, select");
  if (!action || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const pastEnd = (action === next && current === last) || (action === previous && current === 0);
  if (pastEnd && goal === null && inDeck) {
    // Hand the clicker back to the deck.
    parent.postMessage(JSON.stringify({ method: action === next ? "next" : "prev" }), "*");
    parent.focus();
  } else action();
});

// reveal.js says when the slide of an iframe with `data-autoplay` comes and goes.
addEventListener("message", ({ data }) => {
  if (data === "slide:stop") pause();
  if (data !== "slide:start") return;
  inDeck = true;
  begin();
});

function begin() {
  seek(0);
  if (last > 0 && !calm.matches && location.hash !== "#paused") play();
}

find("#play").onclick = canvas.onclick = toggle;
find("#next").onclick = next;
find("#previous").onclick = previous;
find("#fullscreen").onclick = fullscreen;
find("#fullscreen").hidden = !document.fullscreenEnabled;
scrubber.max = last;
scrubber.oninput = () => seek(scrubber.valueAsNumber);
calm.onchange = pause;
begin();
