// Decodes one scenario's data, which stays text until the scenario is shown.
import { byId, short } from "./dom.js";
import { timeOf, unpack } from "./series.js";

/** Paul Tol's "light" scheme, which is made for colour-blind readers and for dark labels. */
const FILLS = [
  "#77aadd",
  "#ee8866",
  "#eedd88",
  "#44bb99",
  "#ffaabb",
  "#99ddff",
  "#bbcc33",
  "#aaaa00",
  "#cccccc",
];

/** @type {Record<string, string>} The events that a golden may leave out. */
const EVENT_CHANNELS = {
  notify_dropped: "dropped",
  audio: "properties",
  animation: "properties",
  blend: "blends",
};

/** The series keep every number this close to its true value. */
const PACKING_ERROR = 5e-4;
const MOVEMENT_PACKING_ERROR = 0.05;

/** @param {string} axis From x to w or, where there are more than four, from a. */
function placeOfAxis(axis) {
  return "xyzw".includes(axis) ? "xyzw".indexOf(axis) : axis.charCodeAt(0) - "a".charCodeAt(0);
}

/**
 * @param {PackedValue[]} packed
 * @param {number} rate
 */
function unpackValues(packed, rate) {
  /** @type {Map<string, Value>} */
  const values = new Map();
  for (const { channel, name, axis, numbers, words } of packed) {
    const key = `${channel}:${name}`;
    const value = values.get(key) ?? { channel, name, axes: [], words: unpack(words ?? [], rate) };
    if (numbers) value.axes[placeOfAxis(axis ?? "x")] = unpack(numbers, rate);
    values.set(key, value);
  }
  return values;
}

/**
 * @param {PackedTrack} packed
 * @returns {Track}
 */
function unpackTrack(packed) {
  const { rate } = packed;
  const machines = packed.machines.map(({ name, states, depth, weights }) => {
    const machine = {
      states: unpack(states, rate),
      depth: unpack(depth, rate),
      weights: new Map(weights.map(([state, weight]) => [state, unpack(weight, rate)])),
    };
    return /** @type {const} */ ([name, machine]);
  });
  const clips = packed.clips.map(({ name, weight, masked, time }) => {
    const clip = {
      weight: unpack(weight, rate),
      masked: unpack(masked ?? weight, rate),
      time: unpack(time, rate),
    };
    return /** @type {const} */ ([name, clip]);
  });
  const events = packed.events.map(([tick, type, owner, name, from, detail, label, ...drop]) => {
    const [reason, weight, threshold] = drop;
    const why =
      reason === "below_threshold"
        ? `weight ${short(weight ?? 0)} < ${threshold}`
        : (reason ?? "").replaceAll("_", " ");
    return { time: timeOf(tick, rate), type, owner, name, from, detail, label, why };
  });
  return {
    rate,
    start: timeOf(packed.first, rate),
    end: timeOf(packed.last, rate),
    channels: new Set(packed.channels),
    machines: new Map(machines),
    clips: new Map(clips),
    values: unpackValues(packed.values, rate),
    facts: new Map(packed.facts.map(([clip, length, filtered]) => [clip, { length, filtered }])),
    events,
    hitches: packed.hitches,
  };
}

/**
 * @param {number} scenario
 * @returns {Run | null} Null if it stopped before its first frame.
 */
export function loadRun(scenario) {
  /** @type {PackedRun | null} */
  const packed = JSON.parse(byId(`run-${scenario}`).textContent ?? "null");
  if (!packed?.actual) return null;
  const actual = unpackTrack(packed.actual);
  const golden = packed.golden ? unpackTrack(packed.golden) : null;
  const end = Math.max(actual.end, golden?.end ?? 0);
  const whole = { start: actual.start - 1 / actual.rate, end: end + 1 / actual.rate };
  const inputs = unpackValues(packed.inputs, actual.rate);
  return { packed, actual, golden, inputs, whole, colours: new Map() };
}

/**
 * @param {Run} run
 * @param {string} family Names that must not share a colour, such as one machine's states.
 * @param {string} name
 */
export function colourOf(run, family, name) {
  const colours = run.colours.get(family) ?? new Map();
  run.colours.set(family, colours);
  if (!colours.has(name)) colours.set(name, FILLS[colours.size % FILLS.length]);
  return /** @type {string} */ (colours.get(name));
}

/**
 * The names that either side has, the actual run's first.
 * @param {Run} run
 * @param {(track: Track) => Iterable<string> | undefined} namesOf
 */
export function namesInEither(run, namesOf) {
  return [
    ...new Set([...(namesOf(run.actual) ?? []), ...((run.golden && namesOf(run.golden)) ?? [])]),
  ];
}

/**
 * How far two numbers may be apart before the page shows them as different.
 * @param {Run} run
 * @param {string} channel
 * @param {string} [name]
 */
export function toleranceOf(run, channel, name = "") {
  const own = run.packed.tolerances.filter((entry) => entry[0] === channel);
  const amount = (own.find((entry) => entry[1] === name) ?? own[0])?.[2] ?? 0;
  return amount + (channel === "movement" ? MOVEMENT_PACKING_ERROR : PACKING_ERROR);
}

/**
 * Whether the golden holds a kind of event, so that its absence there means something.
 * @param {Track} golden
 * @param {TraceEvent} event
 */
export function isRecorded(golden, event) {
  const channel = EVENT_CHANNELS[event.type];
  return !channel || golden.channels.has(channel);
}

/**
 * Whether it holds the event's `detail` too.
 * @param {Track} golden
 * @param {TraceEvent} event
 */
export function hasDetail(golden, event) {
  if (event.type.startsWith("notify")) return golden.channels.has("arguments");
  return event.type === "transition" ? golden.channels.has("blends") : isRecorded(golden, event);
}

/**
 * What its lane and its row are called. Empty unless it comes from a clip.
 * @param {TraceEvent} event
 */
export function keyName({ type, name }) {
  if (type === "audio" || type === "animation") return `${type} ${name}`;
  return type.startsWith("notify") ? name : "";
}
