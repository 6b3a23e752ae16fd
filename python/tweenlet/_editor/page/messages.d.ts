// Written by tests/editor/typescript.py, from the server's own types.

export type PrefabRef = [kind: "prefab", name: string];
export type NodeRef = [kind: "node", prefab: string, path: Array<number>];
export type ImageRef = [kind: "image", name: string];
export type ClipRef = [kind: "clip", name: string];
export type TrackRef = [kind: "track", clip: string, track: string];
export type KeyRef = [kind: "key", clip: string, track: string, index: number];
export type JumpRef = [kind: "jump", clip: string, track: string, index: number];
export type LabelRef = [kind: "label", clip: string, name: string];
export type CueRef = [kind: "cue", clip: string, index: number];
export type Item = KeyRef | JumpRef | LabelRef | CueRef;
export type Ref = PrefabRef | NodeRef | ImageRef | ClipRef | TrackRef | KeyRef | JumpRef | LabelRef | CueRef;

export interface Settings {
  record: boolean;
  kind: "physics" | "timed";
  snap: boolean;
  ripple: boolean;
  ghosts: boolean;
  paths: boolean;
  speeds: boolean;
  interruptions: boolean;
  graphs: Array<string>;
  rate: number;
  loop: [number, number] | null;
  device: boolean;
  width: number;
  height: number;
  fps: number;
}

export interface Easing {
  name: string;
  shares: string;
}

export interface FileView {
  name: string;
  path: string;
  origin: string | null;
  is_saved: boolean;
}

export interface ImageView {
  name: string;
  url: string | null;
  frame: Array<number>;
  offset: Array<number>;
  size: Array<number>;
  is_listed: boolean;
}

export interface ClipEntry {
  name: string;
  kind: "physics" | "timed";
}

export interface ProjectView {
  files: Array<FileView>;
  prefabs: Array<string>;
  clips: Array<ClipEntry>;
  subject: PrefabRef | ClipRef | null;
  undo: string | null;
  redo: string | null;
}

export interface Cost {
  scalar: "f32" | "q16";
  bank: number | null;
  ram: number | null;
  problem: string | null;
}

export interface TreeRow {
  node: NodeRef;
  name: string;
  icon: "group" | "rectangle" | "picture" | "reference";
  clip: string | null;
  children: number;
  is_selected: boolean;
}

export interface Mark {
  ref: KeyRef | JumpRef | LabelRef | CueRef;
  name: string;
  time: number;
}

export interface Strip {
  clip: string;
  title: string;
  kind: "physics" | "timed";
  end: number;
  marks: Array<Mark>;
  rows: Array<string>;
}

export interface Curve {
  times: string;
  values: string;
}

export interface Extra {
  index: number;
  jump: number | null;
  shift: number;
  action: string | null;
  stops: boolean;
}

export interface Handle {
  index: number;
  component: number;
  side: "leave" | "arrive";
  time: number;
  value: number;
}

export interface Row {
  clip: string;
  track: string;
  kind: "number" | "vector" | "color" | "rotation" | "bool" | "string";
  width: number;
  levels: Array<string>;
  times: Array<number>;
  values: string;
  hows: Array<string>;
  extras: Array<Extra>;
  dimmed: Array<number>;
  curves: Array<Curve>;
  faint: Array<Curve>;
  handles: Array<Handle>;
}

export interface Fan {
  curves: Array<Curve>;
  low: number;
  high: number;
}

export interface Head {
  time: number;
  values: Array<number | boolean | string | null>;
  arrived: number | null;
}

export interface Shape {
  pose: [Array<number>, Array<number>, number, number, string, string, Array<number> | null];
  node: NodeRef | null;
}

export interface Frame {
  node: NodeRef;
  matrix: Array<number>;
  parent: Array<number>;
  box: Array<number> | null;
  values: Record<string, number>;
  path: string | null;
}

export interface Ghost {
  frames: number;
  poses: Array<[Array<number>, Array<number>, number, number, string, string, Array<number> | null]>;
}

export interface SceneView {
  shapes: Array<Shape>;
  frames: Array<Frame>;
  ghosts: Array<Ghost>;
  reach: Array<[number, number]>;
  background: string | null;
  problem: string | null;
}

export interface Transport {
  marker: number;
  is_playing: boolean;
  is_pending: boolean;
}

export interface Call {
  intent: string;
  arguments: Record<string, unknown>;
}

export interface Field {
  id: string;
  label: string;
  kind: "number" | "text" | "switch" | "choice" | "color" | "easing" | "slider" | "button" | "note";
  value: number | boolean | string | null;
  call: Call | null;
  options: Array<string>;
  step: number;
  blank: string | null;
  hint: string;
  is_half: boolean;
  properties: Array<string>;
  diamond: "none" | "track" | "key" | null;
}

export interface Group {
  title: string;
  is_folded: boolean;
  fields: Array<Field>;
}

export interface Choice {
  label: string;
  call: Call;
}

export interface Question {
  title: string;
  text: string;
  choices: Array<Choice>;
}

export interface Notice {
  text: string;
  is_error: boolean;
}

export interface Download {
  name: string;
  data: string;
}

export interface FindingView {
  rule: string;
  clip: string;
  track: string;
  time: number;
  message: string;
}

export interface View {
  easings: Array<Easing>;
  settings: Settings;
  project: ProjectView;
  images: Array<ImageView>;
  cost: Cost;
  tree: Array<TreeRow>;
  strips: Array<Strip>;
  labels: Array<string>;
  fans: Record<string, Fan>;
  items: Array<KeyRef | JumpRef | LabelRef | CueRef>;
  heads: Record<string, Head>;
  scene: SceneView;
  transport: Transport;
  node_panel: Array<Group>;
  key_panel: Array<Group>;
  question: Question | null;
  revision: number;
}

export interface Reply {
  view: Record<string, unknown>;
  rows: Record<string, Row>;
  notice: Notice | null;
  downloads: Array<Download>;
  reveals: boolean;
}

export interface Lift {
  clip: string;
  track: string;
  component: number;
  by: number;
}

export interface Intents {
  hello: Record<string, never>;
  cancel: Record<string, never>;
  configure: { settings: Settings };
  toggle_interruptions: Record<string, never>;
  play: { label?: string | null };
  stop: Record<string, never>;
  tick: { seconds: number };
  add_picture: { name: string; data: string; x: number; y: number };
  undo: Record<string, never>;
  redo: Record<string, never>;
  save: Record<string, never>;
  overwrite: Record<string, never>;
  download: Record<string, never>;
  poll: Record<string, never>;
  keep_mine: Record<string, never>;
  load_changes: Record<string, never>;
  restore_drafts: Record<string, never>;
  discard_drafts: Record<string, never>;
  dismiss: Record<string, never>;
  open_sample: Record<string, never>;
  seek: { seconds: number };
  step: { seconds: number };
  show: { subject: PrefabRef | ClipRef };
  select_nodes: { nodes: Array<NodeRef> };
  select: { items: Array<KeyRef | JumpRef | LabelRef | CueRef>; marker?: number | null };
  go_to_key: { direction: -1 | 1; row?: [string, string] | null };
  reveal: { clip: string; track: string; seconds: number };
  copy: Record<string, never>;
  drag: { seconds: number; grabbed: number; copy?: boolean; ripple?: boolean; lift?: Lift | null };
  stretch: { factor: number; about: number };
  set_time: { unit: number; value: number };
  delete: { refs?: Array<PrefabRef | NodeRef | ImageRef | ClipRef | TrackRef | KeyRef | JumpRef | LabelRef | CueRef> | null };
  discard: { item: KeyRef | JumpRef | LabelRef | CueRef };
  paste: { in_place: boolean };
  add_key: { clip: string; track: string; seconds: number };
  toggle_key: { clip: string; track: string };
  add_label: { clip: string; seconds: number; value: string };
  add_cue: { clip: string; seconds: number; value: string };
  add_track: { clip: string; value: string };
  set_keys: { field: string; value: number | boolean | string | null; component?: number | null };
  point_jumps: { seconds: number };
  set_handle: { key: KeyRef; side: "leave" | "arrive"; component: number; share: number; value: number };
  auto_handles: Record<string, never>;
  rename: { ref: PrefabRef | NodeRef | ImageRef | ClipRef | TrackRef | KeyRef | JumpRef | LabelRef | CueRef; value: string };
  set_properties: { changes: Array<[NodeRef, Record<string, number | boolean | string | null>]> };
  set_property: { name: string; value: number | boolean | string };
  toggle_property: { names: Array<string> };
  set_track: { clip: string; track: string; component: number | null; value: number | boolean | string };
  add_prefab: { value: string };
  add_clip: { kind: "physics" | "timed"; value: string };
  add_node: { what: "group" | "rectangle" | "picture" | "reference"; x: number; y: number; name?: string };
  move_nodes: { parent: NodeRef; index: number | null };
  duplicate: { ref: PrefabRef | NodeRef | ClipRef };
  duplicate_nodes: Record<string, never>;
  set_node: { field: "clip" | "reference"; value: string | null };
  set_prefab: { prefab: string; field: string; value: number | boolean | string | null };
  set_clips: { clips: Array<string>; field: string; value: number | boolean | string | null };
  reduce: { clip: string; value: number };
}
