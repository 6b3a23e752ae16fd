// Playing. The server runs the scene, and is told how much time has passed.

import { contentEnd, FRAME } from "./axis.js";
import { selectedSpan } from "./items.js";
import { configure, isWaiting, send } from "./server.js";
import { view } from "./store.js";

let [before, owed] = [0, 0];

export function togglePlay() {
  send(view.transport.is_playing ? "stop" : "play", {});
}

export function toggleLoop() {
  configure({ loop: view.settings.loop ? null : (selectedSpan() ?? [0, contentEnd() || 1]) });
}

/** @param {number} frames */
export function step(frames) {
  const frame = view.settings.device ? 1 / view.settings.fps : FRAME;
  send("step", { seconds: frames * frame });
}

/** @param {number} now */
function tick(now) {
  requestAnimationFrame(tick);
  owed = view.transport?.is_playing ? owed + (Math.min(now - before, 100) / 1000) * view.settings.rate : 0;
  before = now;
  if (owed <= 0 || isWaiting("tick")) return;
  const { device, fps } = view.settings;
  const seconds = device ? Math.floor(owed * fps) / fps : owed;
  owed -= seconds;
  if (seconds > 0) send("tick", { seconds });
}

requestAnimationFrame(tick);
