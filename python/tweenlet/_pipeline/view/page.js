// The page has draw.js before this, in the same module.

const data = JSON.parse(document.getElementById("data").textContent);
const [stage, scrubber, playButton, speed, films] = ["stage", "scrubber", "play", "speed", "films"].map(byId);
const images = await Promise.all(data.images.map(loadImage));
// In percent of a graph's height: where its values lie, and the arrows of its jumps.
const [TOP, BOTTOM, JUMPS] = [20, 83, 93];

let film, take, rows;
let position = 0;
let isPlaying = false;

function byId(id) {
  return document.getElementById(id);
}

async function loadImage(url) {
  const image = Object.assign(new Image(), { src: url });
  await new Promise((resolve) => (image.onload = resolve));
  return image;
}

// Names come from files, so they only ever become text nodes.
function add(parent, tag, attributes = {}, text = "") {
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  element.textContent = text;
  return parent.appendChild(set(element, attributes));
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function stateAt([frames, states], frame) {
  return states[frames.findLastIndex((first) => first <= frame)];
}

function short(number, digits = 5) {
  return String(Number(number.toPrecision(digits)));
}

// The graphs

function share(clip, time) {
  return Math.min(Math.max((time - clip.start) / (clip.end - clip.start), 0), 1);
}

function xOf(clip, time) {
  return `${100 * share(clip, time)}%`;
}

function yOf(track, value) {
  const height = (track.high - value) / (track.high - track.low);
  return `${Math.min(Math.max(TOP + (BOTTOM - TOP) * height, 0), 100)}%`;
}

function series(track, component, names) {
  return { class: `series ${names}`, style: `--series: ${track.colors[component]}` };
}

function marksOf(clip) {
  return [...clip.labels.map((mark) => ["label", ...mark]), ...clip.cues.map((mark) => ["cue", ...mark])];
}

function addCaption(svg, clip, time, y, kind, text) {
  const anchor = share(clip, time) < 0.15 ? "start" : share(clip, time) > 0.85 ? "end" : "middle";
  add(svg, "text", { class: kind, x: xOf(clip, time), y, "text-anchor": anchor }, text);
}

function addUpright(svg, clip, time, kind) {
  return add(svg, "line", { class: kind, x1: xOf(clip, time), x2: xOf(clip, time), y1: 0, y2: "100%" });
}

// Captions that would cover an earlier one are left to the keys' tooltips.
function hideOverlaps() {
  const captions = [...document.querySelectorAll("text:is(.label, .cue, .action)")];
  const boxes = captions.map((caption) => caption.getBoundingClientRect());
  const shown = new Map();
  captions.forEach((caption, index) => {
    const [box, others] = [boxes[index], shown.get(caption.parentNode) ?? []];
    const isCovering = others.some((other) => box.left < other.right + 4 && other.left < box.right + 4);
    if (!isCovering) shown.set(caption.parentNode, [...others, box]);
    caption.style.visibility = isCovering ? "hidden" : "";
  });
}

function addClip(clip, clipIndex) {
  const section = add(byId("clips"), "section");
  add(add(section, "h2", {}, clip.name), "small", {}, `${clip.description}; times in ${clip.unit}`);
  const ruler = add(section, "svg", { class: "ruler" });
  for (const time of ticksOf(clip)) {
    add(ruler, "text", { x: xOf(clip, time), y: 34, "text-anchor": "middle" }, short(time));
  }
  for (const [kind, name, time] of marksOf(clip)) addCaption(ruler, clip, time, 18, kind, name);
  return clip.tracks.map((track, index) => addTrack(section, clip, track, () => take.playheads[clipIndex][index]));
}

function addTrack(section, clip, track, recording) {
  const row = add(section, "div", { class: "track" });
  const heading = add(row, "header");
  add(heading, "div", { class: "name" }, track.name);
  const value = add(heading, "div", { class: "value" });
  const graph = add(row, "svg", { class: `graph ${track.levels.length ? "stepped" : ""}` });
  for (const time of ticksOf(clip)) addUpright(graph, clip, time, "tick");
  for (const [kind, name, time] of marksOf(clip)) add(addUpright(graph, clip, time, kind), "title", {}, name);
  for (const value of track.levels.length ? [] : [track.low, track.high]) {
    add(graph, "text", { class: "limit", x: -9, y: yOf(track, value) }, short(value, 3));
  }
  addCurves(graph, track);
  for (const key of track.keys) addKey(graph, clip, track, key);

  const seek = (event) => event.buttons && seekClock(clip, graph, recording(), event.clientX);
  graph.addEventListener("pointerdown", (event) => (graph.setPointerCapture(event.pointerId), seek(event)));
  graph.addEventListener("pointermove", seek);
  return {
    clip,
    track,
    recording,
    readouts: track.colors.map((_, component) => add(value, "span", series(track, component, ""))),
    playhead: addUpright(graph, clip, 0, "playhead"),
    dots: track.colors.map(() => add(graph, "circle", { class: "dot", r: 4 })),
  };
}

function addCurves(graph, track) {
  const unit = data.grid / (BOTTOM - TOP);
  const viewBox = `0 ${-TOP * unit} ${data.grid} ${100 * unit}`;
  const canvas = add(graph, "svg", { viewBox, preserveAspectRatio: "none" });
  for (const { paths, isFaint } of track.curves) {
    paths.forEach((d, component) =>
      add(canvas, "path", { d, ...series(track, component, isFaint ? "curve faint" : "curve") }),
    );
  }
}

function addKey(graph, clip, track, [time, values, isReached, jump, action]) {
  const state = isReached ? "" : "unreached";
  const notes = [`${describe(track, values).join(", ")} at ${short(time)}`];
  if (jump !== null) {
    const y = `${isReached ? JUMPS : JUMPS + 5}%`;
    add(graph, "line", { class: `jump ${state}`, x1: xOf(clip, time), x2: xOf(clip, jump), y1: y, y2: y });
    const tip = add(graph, "svg", { x: xOf(clip, jump), y, style: "overflow: visible" });
    add(tip, "path", { class: `jump ${state}`, d: jump < time ? "M0 0l7 -3.5v7z" : "M0 0l-7 -3.5v7z" });
    notes.push(`jumps to ${jump}`);
  }
  if (action !== null) {
    addCaption(graph, clip, time, 11, `action ${state}`, action);
    add(graph, "circle", { class: `action ${state}`, cx: xOf(clip, time), cy: yOf(track, values[0]), r: 6 });
    notes.push(action);
  }
  if (!isReached) notes.push("not reached");
  values.forEach((value, component) => {
    const place = { cx: xOf(clip, time), cy: yOf(track, value), r: track.keys.length > 80 ? 1.8 : 3.4 };
    add(add(graph, "circle", { ...place, ...series(track, component, `key ${state}`) }), "title", {}, notes.join("; "));
  });
}

function describe(track, values) {
  return values.map((value) => (track.levels.length ? String(track.levels[value]) : short(value)));
}

function movePlayhead({ clip, track, recording, readouts, playhead, dots }, frame) {
  const [time, ...values] = stateAt(recording(), frame);
  const x = xOf(clip, time);
  set(playhead, { x1: x, x2: x });
  describe(track, values).forEach((text, component) => {
    readouts[component].textContent = text;
    set(dots[component], { cx: x, cy: yOf(track, values[component]) });
  });
}

// Goes to the frame whose clock is nearest the pointer, and of several laps, to the nearest.
function seekClock(clip, graph, [frames, states], pointerX) {
  const { left, width } = graph.getBoundingClientRect();
  const cost = (index) =>
    Math.abs(left + share(clip, states[index][0]) * width - pointerX) + Math.abs(frames[index] - position) / 1e6;
  seek(frames[frames.reduce((best, _, index) => (cost(index) < cost(best) ? index : best), 0)]);
}

// The nodes

function drawNodes(frame) {
  const ratio = devicePixelRatio;
  Object.assign(stage, { width: stage.clientWidth * ratio, height: stage.clientHeight * ratio });
  const context = stage.getContext("2d");
  const [x, y, width, height] = film.view;
  const zoom = Math.min(stage.width / width, stage.height / height);
  const camera = new DOMMatrix()
    .translate(stage.width / 2, stage.height / 2)
    .scale(zoom)
    .translate(-x - width / 2, -y - height / 2);
  if (!film.background) drawGrid(context, camera);
  context.imageSmoothingEnabled = zoom < 2 * ratio;
  take.poses.forEach((recording, node) => {
    const pose = stateAt(recording, frame);
    if (pose) drawPose(context, camera, pose, images[pose[5]], data.colors[node % data.colors.length]);
  });
}

// The controls

function draw() {
  const frame = Math.floor(position);
  scrubber.value = frame;
  const count = String(frame).padStart(String(take.frames - 1).length, "\u2007");
  byId("clock").textContent = `frame ${count}   ${(frame / take.fps).toFixed(2)} s`;
  if (film.view) drawNodes(frame);
  for (const row of rows) movePlayhead(row, frame);
}

function setPlaying(shouldPlay) {
  isPlaying = shouldPlay;
  playButton.textContent = isPlaying ? "Pause" : "Play";
}

function seek(frame) {
  setPlaying(false);
  position = Math.min(Math.max(frame, 0), take.frames - 1);
  draw();
}

function showTake(index) {
  take = film.takes[index];
  [...byId("takes").children].forEach((button, each) => set(button, { "aria-pressed": each === index }));
  scrubber.max = take.frames - 1;
  position = 0;
  draw();
}

function showFilm(index) {
  film = data.films[index];
  byId("title").textContent = film.name;
  document.body.classList.toggle("staged", Boolean(film.view));
  Object.assign(stage, { hidden: !film.view }).style.background = film.background ?? "";
  Object.assign(byId("takes"), { hidden: film.takes.length < 2 }).replaceChildren();
  film.takes.forEach(({ label }, each) => {
    const button = add(byId("takes"), "button", {}, label ?? "from the start");
    button.addEventListener("click", () => (showTake(each), setPlaying(true)));
  });
  byId("clips").replaceChildren();
  rows = film.clips.flatMap(addClip);
  hideOverlaps();
  showTake(0);
}

function tick(before, now) {
  if (isPlaying) {
    position = (position + (Math.min(Math.max(now - before, 0), 100) / 1000) * take.fps * speed.value) % take.frames;
    draw();
  }
  requestAnimationFrame((next) => tick(now, next));
}

playButton.addEventListener("click", () => setPlaying(!isPlaying));
scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
films.addEventListener("change", () => showFilm(films.selectedIndex));
addEventListener("resize", () => (hideOverlaps(), draw()));
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.target.matches("input, select")) seek(Math.floor(position) + step);
  else if (event.key === " " && !event.target.matches("button, select")) setPlaying(!isPlaying);
  else return;
  event.preventDefault();
});

for (const { name } of data.films) add(films, "option", {}, name);
films.hidden = data.films.length < 2;
byId("title").hidden = !films.hidden;
byId("scalar").textContent = `played by Tweenlet in ${data.scalar}`;
showFilm(0);
setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
tick(0, 0);
