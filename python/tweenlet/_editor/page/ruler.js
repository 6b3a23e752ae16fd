// The ruler, and under it the summary of all keys.

import { axis, gridTimes, isInView, pointerX, snapped, timeAt, timeText, xOf } from "./axis.js";
import { showHint } from "./dialogs.js";
import { byId, closest, fill, set, svg } from "./dom.js";
import { call, follow, followEdit, isGestureUnderWay } from "./gesture.js";
import { allItems, magnets, pressItems, select, selectedIds, selectedSpan } from "./items.js";
import { configure, send } from "./server.js";
import { view, watch } from "./store.js";

/** @import {Drag} from "./gesture.js" */

const [SUMMARY_TOP, SUMMARY_MIDDLE] = [22, 32];

const ruler = byId("ruler");
const [scale, summary, head] = [svg("g"), svg("g"), svg("g", { class: "head", "pointer-events": "none" })];
ruler.append(svg("rect", { class: "summary", y: SUMMARY_TOP, width: "100%", height: 20 }), scale, summary, head);

watch(["axis", "strips", "settings"], () => {
  const [start, end] = (view.settings.loop ?? [0, 0]).map(xOf);
  scale.replaceChildren(
    svg("rect", { class: "loop", x: start, width: end - start, height: SUMMARY_TOP }),
    ...gridTimes().flatMap((time) => [
      svg("path", { class: "tick", d: `M${Math.round(xOf(time)) + 0.5} 16v6` }),
      svg("text", { x: xOf(time), y: 13, "text-anchor": "middle" }, timeText(time)),
    ]),
  );
});

watch(["axis", "strips", "settings", "transport"], () => {
  const [x, text] = [xOf(view.transport.marker), timeText(view.transport.marker)];
  const half = 5 + 3.3 * text.length;
  set(head, { transform: `translate(${x})` }).replaceChildren(
    svg("path", { d: `M${-half} 2H${half}V17H4L0 22L-4 17H${-half}z` }),
    svg("text", { y: 13.5, "text-anchor": "middle" }, text),
  );
  for (const label of scale.querySelectorAll("text")) {
    label.style.opacity = Math.abs(Number(label.getAttribute("x")) - x) < half + 3.3 * label.textContent.length ? "0" : "";
  }
  byId("marker").style.translate = `${x}px`;
});

watch(["axis", "strips", "rows", "items"], () => fill(summary, summaryParts()));

ruler.addEventListener("pointerdown", (press) => {
  if (press.button !== 0) return;
  press.preventDefault();
  byId("lanes").focus();
  const [column, grip] = [closest(press, ".key"), closest(press, ".stretch")];
  const time = Number(column?.dataset.time);
  if (column) pressItems(press, itemsBetween(time, time).map(({ ref }) => ref), time);
  else if (grip) stretch(press, Number(grip.dataset.end));
  else if (press.shiftKey) followRange(press, (start, end) => select(itemsBetween(start, end)));
  else if (press.altKey) followRange(press, (start, end) => configure({ loop: end > start ? [start, end] : null }));
  else scrub(press);
});

ruler.addEventListener("pointermove", (event) => {
  if (isGestureUnderWay()) return;
  if (closest(event, ".key")) showHint("Drag moves all keys at this time · Alt+drag copies them · Ctrl+drag takes along all that is later");
  else if (closest(event, ".stretch")) showHint("Drag to stretch the selection, or past its other end to reverse it");
  else showHint("Drag to scrub · Shift+drag selects those times in all rows · Alt+drag sets a range to loop");
});

function* summaryParts() {
  const [span, ids] = [selectedSpan(), selectedIds()];
  if (span) {
    const [left, right] = [xOf(span[0]) - 11, xOf(span[1]) + 11];
    yield svg("rect", { class: "span", x: left, y: SUMMARY_TOP, width: right - left, height: 20 });
    for (const [end, x] of [left, right].entries()) {
      yield svg("rect", { class: "stretch", "data-end": end, x: x - 1.5, y: SUMMARY_TOP + 3, width: 3, height: 14, rx: 1.5 });
    }
  }
  // One for each column of pixels.
  const columns = new Map();
  for (const { ref, id, time } of allItems()) {
    const x = Math.round(xOf(time));
    if (ref[0] === "key" && isInView(time)) columns.set(x, [time, (columns.get(x)?.[1] ?? true) && ids.has(id)]);
  }
  for (const [x, [time, isSelected]] of columns) {
    const d = `M${x} ${SUMMARY_MIDDLE - 5}l5 5l-5 5l-5 -5z`;
    yield svg("path", { class: isSelected ? "key selected" : "key", d, "data-time": time });
  }
}

/**
 * @param {number} start
 * @param {number} end
 */
function itemsBetween(start, end) {
  return allItems().filter(({ ref, time }) => time > start - 1e-6 && time < end + 1e-6 && (end > start || ref[0] === "key"));
}

/** @param {PointerEvent} press */
function scrub(press) {
  const [times, before] = [magnets(), view.transport.marker];
  /** @param {{clientX: number, shift?: boolean}} pointer */
  const seek = (pointer) => send("seek", { seconds: snapped(timeAt(pointerX(pointer)), Boolean(pointer.shift), times) });
  seek(press);
  follow(press, { move: seek, cancel: () => send("seek", { seconds: before }), hint: "Shift suspends snapping" });
}

/**
 * @param {PointerEvent} press
 * @param {(start: number, end: number) => void} use
 */
function followRange(press, use) {
  /** @param {{clientX: number}} pointer */
  const update = (pointer) => {
    const ends = [press, pointer].map((each) => Math.max(snapped(timeAt(pointerX(each)), false, []), 0));
    use(Math.min(...ends), Math.max(...ends));
  };
  follow(press, { move: update, click: () => update(press) });
}

/**
 * @param {PointerEvent} press
 * @param {number} end Which end of the selection moves.
 */
function stretch(press, end) {
  const [span, others] = [selectedSpan() ?? [0, 1], magnets(selectedIds())];
  const [moving, about] = [span[end], span[1 - end]];
  /** @param {Drag} drag */
  const callFor = (drag) => {
    const time = Math.max(snapped(moving + drag.dx / axis.scale, drag.shift, others), 0);
    return call("stretch", { factor: (time - about) / (moving - about), about });
  };
  followEdit(press, callFor, { hint: "Shift suspends snapping" });
}
