// The data that runner/report/html writes, and what the page makes of it.

type Outcome = "passed" | "findings" | "missing" | "differs" | "failed" | "error";

/** Times are in seconds, and negative where no one tick is to blame. */
interface Verdict {
  name: string;
  path: string;
  outcome: Outcome;
  error: string;
  followers: string;
  changes: { text: string; time: number; consequence: boolean }[];
  failures: { expected: string; message: string; variant: string; source: string; time: number }[];
  findings: [place: number, time: number][];
}

interface Finding {
  code: string;
  source: string;
  message: string;
  remedy: string;
}

interface Group {
  id: string;
  approvable: boolean;
  cause: string;
  headline: string;
  /** How many of the first member's changes it takes to reach those in the headline. */
  telling: number;
  members: number[];
}

interface GraphCoverage {
  graph: string;
  kinds: { kind: string; total: number; missed: [name: string, source: string][] }[];
}

interface Summary {
  scenarios: Verdict[];
  findings: Finding[];
  /** Arguments for a shell that select the same scenarios again, each after a space. */
  selection: string;
  groups: Group[];
  orphans: string[];
  coverage: GraphCoverage[];
}

/** Pairs of the ticks since the last pair and a value. */
type Packed<T> = (number | T)[];

interface PackedValue {
  channel: string;
  name: string;
  axis?: string;
  numbers?: Packed<number>;
  words?: Packed<string>;
}

interface PackedTrack {
  rate: number;
  first: number;
  last: number;
  channels: string[];
  machines: {
    name: string;
    states: Packed<string>;
    depth: Packed<number>;
    weights: [state: string, weight: Packed<number>][];
  }[];
  clips: { name: string; weight: Packed<number>; masked?: Packed<number>; time: Packed<number> }[];
  values: PackedValue[];
  facts: [clip: string, length: string, filtered: string[]][];
  events: [
    tick: number,
    type: string,
    owner: string,
    name: string,
    from: string,
    detail: string,
    label: string,
    reason?: string,
    weight?: number,
    threshold?: number,
  ][];
  hitches: [first: number, last: number][];
}

interface Edge {
  from: string;
  to: string;
  rule: string;
  duration: number;
  priority: number;
  source: string;
}

type Exit = [edge: number, fate: string, detail: string, operands: [string, string][]];

interface Figure {
  first: number;
  stride: number;
  extent: number;
  /** Which bone is the head, or -1. */
  head: number;
  parents: number[];
  points: string;
}

interface PackedRun {
  ticks: number;
  detailed: boolean;
  stopped?: boolean;
  actual: PackedTrack | null;
  golden?: PackedTrack | null;
  inputs: PackedValue[];
  entries: [tick: number, text: string][];
  tolerances: [channel: string, name: string, amount: number][];
  reasons: { tick: number; machine: string; exits: Exit[] }[];
  edges: Edge[];
  figure: Figure | null;
}

interface Series<T> {
  times: number[];
  values: T[];
}

/** A curve, variable, property or the like. Where `words` is not empty, it stands in for the numbers. */
interface Value {
  channel: string;
  name: string;
  axes: Series<number>[];
  words: Series<string>;
}

interface TraceEvent {
  time: number;
  type: string;
  owner: string;
  name: string;
  from: string;
  /** A key's target and arguments, or how it blends. Empty if that is not recorded. */
  detail: string;
  /** Which of several transitions it is, or what another blend is called. */
  label: string;
  /** Why a notify was dropped. */
  why: string;
}

/** The golden or the actual run. `start` and `end` are the times of its first and last frame. */
interface Track {
  rate: number;
  start: number;
  end: number;
  channels: Set<string>;
  machines: Map<
    string,
    { states: Series<string>; depth: Series<number>; weights: Map<string, Series<number>> }
  >;
  clips: Map<string, { weight: Series<number>; masked: Series<number>; time: Series<number> }>;
  values: Map<string, Value>;
  /** By clip: its length and loop mode, and the tracks that its filters let through. */
  facts: Map<string, { length: string; filtered: string[] }>;
  events: TraceEvent[];
  hitches: [first: number, last: number][];
}

interface Run {
  packed: PackedRun;
  actual: Track;
  golden: Track | null;
  inputs: Map<string, Value>;
  /** The time that both tracks cover together. */
  whole: Span;
  /** The same name has the same colour on both sides and everywhere on the page. */
  colours: Map<string, Map<string, string>>;
}

interface Span {
  start: number;
  end: number;
}

type Ink = Record<
  "text" | "muted" | "line" | "well" | "panel" | "change" | "warn" | "bad",
  string
> & {
  axes: string[];
  font: string;
};

/** One row of a canvas, ready to draw on. */
interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  view: Span;
  x: (time: number) => number;
  ink: Ink;
}

interface Lane {
  title: string;
  /** Of one row. */
  height: number;
  /** Where the golden and the run part. With any, each gets a row, unless the lane `overlays`. */
  differences: Span[];
  overlays?: boolean;
  paint: (surface: Surface, track: Track) => void;
}

interface Section {
  title: string;
  lanes: Lane[];
  folded?: boolean;
}

/** A time that something listed above the timeline refers to. */
interface Mark {
  time: number;
  kind: "change" | "warn" | "bad";
}

interface Page {
  element: HTMLElement;
  title: string;
  /** By `KeyboardEvent.key`. */
  keys: Record<string, (event: KeyboardEvent) => void>;
  /** Called once it is in the document, and when its size or the theme changes. */
  draw: () => void;
  close: () => void;
}
