// The top bar: files, the transport, and the switches of the view.

import { countsSteps, FRAME } from "./axis.js";
import { forThisSystem, showNotice } from "./dialogs.js";
import { button, byId, html, icon, iconButton, set, short } from "./dom.js";
import { configure, isWaiting, send } from "./server.js";
import { showShortcuts, toggleTimeline } from "./shortcuts.js";
import { view, watch } from "./store.js";
import { toggle } from "./toggles.js";
import { toggleLoop, togglePlay } from "./transport.js";

const save = button("Save", () => send("save", {}), { id: "save", title: forThisSystem("Save (Ctrl+S)") });
const undo = iconButton("undo", "Undo", () => send("undo", {}), { id: "undo" });
const redo = iconButton("redo", "Redo", () => send("redo", {}), { id: "redo" });
const play = iconButton("play", "Play or stop (Space)", togglePlay, { id: "play" });
const loop = iconButton("loop", "Loop the selection, or else all (L)", toggleLoop, { id: "loop" });
const time = html("input", { id: "time", type: "text", inputmode: "decimal", "aria-label": "Time", title: "Where the marker is" });
const unit = html("span", { id: "time-unit" });
const rate = menu("rate", "How fast it plays here", [0.1, 0.25, 0.5, 1, 2].map((each) => [each, `${each}×`]));
const kind = menu("kind", "The kind of clip that a node gets when you first animate it", [
  ["physics", "Physics"],
  ["timed", "Timed"],
]);

byId("file-tools").append(save, undo, redo);
byId("transport").append(
  iconButton("start", "To the start (Home)", () => send("seek", { seconds: 0 })),
  iconButton("previous", forThisSystem("Previous key (Ctrl+,)"), () => send("go_to_key", { direction: -1 })),
  play,
  iconButton("next", forThisSystem("Next key (Ctrl+.)"), () => send("go_to_key", { direction: 1 })),
  ...[time, unit, loop, rate],
  toggle("record", "While this is on, a change makes a key. While it is off, it shifts the whole track (R)", "Record"),
  kind,
);
byId("view-tools").append(
  toggle("device", "As the device will show it: Q16.16, its pixels, its frame rate and RGB565 (D)", "Device"),
  iconButton("timeline", forThisSystem("Hide or show the timeline (Ctrl+L)"), toggleTimeline),
  iconButton("help", "Shortcuts (?)", showShortcuts, { id: "help" }),
);

rate.addEventListener("change", () => configure({ rate: Number(rate.value) }));
kind.addEventListener("change", () => configure({ kind: kind.value === "timed" ? "timed" : "physics" }));
time.addEventListener("change", () => {
  const typed = Number(time.value);
  if (Number.isFinite(typed)) send("seek", { seconds: typed * (countsSteps() ? FRAME : 1) });
  else showNotice({ text: `${time.value} is not a number`, is_error: true });
  time.blur();
});

watch(["project"], () => {
  const { files, undo: undone, redo: redone } = view.project;
  const [names, isSaved] = [files.map((file) => file.name).join(", "), files.every((file) => file.is_saved)];
  const title = files.map(({ path, origin }) => (origin ? `${path}, imported from ${origin}, which is never written` : path));
  set(byId("files"), { title: title.join("\n") }).replaceChildren(html("span", { class: "name" }, names), html("span", { class: "unsaved" }, isSaved ? "" : " · unsaved"));
  document.title = `${isSaved ? "" : "• "}${names} · Tweenlet`;
  save.classList.toggle("primary", !isSaved);
  set(undo, { title: forThisSystem(`Undo ${undone ?? ""} (Ctrl+Z)`) }).disabled = !undone;
  set(redo, { title: forThisSystem(`Redo ${redone ?? ""} (Ctrl+Y)`) }).disabled = !redone;
});

watch(["transport", "strips", "settings"], () => {
  const { marker, is_playing } = view.transport;
  if (document.activeElement !== time) time.value = short(countsSteps() ? Math.round(marker / FRAME) : Number(marker.toFixed(4)), 7);
  unit.textContent = countsSteps() ? "steps" : "s";
  if (play.ariaPressed !== String(is_playing)) set(play, { "aria-pressed": is_playing }).replaceChildren(icon(is_playing ? "stop" : "play"));
  set(loop, { "aria-pressed": Boolean(view.settings.loop) });
  [rate.value, kind.value] = [String(view.settings.rate), view.settings.kind];
});

setInterval(() => isWaiting() || send("poll", {}), 1000);

/**
 * @param {string} id
 * @param {string} title
 * @param {Array<[string | number, string]>} options
 */
function menu(id, title, options) {
  return html("select", { id, title, "aria-label": title }, ...options.map(([value, text]) => html("option", { value }, text)));
}
