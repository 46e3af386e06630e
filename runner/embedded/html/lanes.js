// Decides which lanes a run has, and where the golden and the run part in each.
import { paintEvents, paintLines, paintNotes, paintStack, paintWords } from "./paint.js";
import { colourOf, hasDetail, isRecorded, keyName, namesInEither, toleranceOf } from "./run.js";
import { INSTANT, covers, numberAt, tickOf, timeOf, wordAt } from "./series.js";

const INPUT_LANES_ON_TOP = 4;
const PROPERTY_LANES_UNFOLDED = 6;

/**
 * @param {Run} run
 * @param {(golden: Track, time: number) => boolean} differsAt
 * @returns {Span[]}
 */
function spansWhere({ golden, actual }, differsAt) {
  /** @type {Span[]} */
  const spans = [];
  if (!golden) return spans;
  const { rate } = actual;
  for (let tick = tickOf(actual.start, rate); tick <= tickOf(actual.end, rate); tick++) {
    const time = timeOf(tick, rate);
    if (!covers(golden, time) || !differsAt(golden, time)) continue;
    const last = spans.at(-1);
    if (last && last.end > time - INSTANT) last.end = time + 1 / rate;
    else spans.push({ start: time, end: time + 1 / rate });
  }
  return spans;
}

/**
 * @param {Run} run
 * @param {(track: Track) => Series<number> | undefined} seriesOf
 * @param {number} tolerance
 * @returns {(golden: Track, time: number) => boolean}
 */
function numbersPart(run, seriesOf, tolerance) {
  return (golden, time) =>
    Math.abs(numberAt(seriesOf(golden), time) - numberAt(seriesOf(run.actual), time)) > tolerance;
}

/**
 * @param {(Series<number> | undefined)[]} lines
 * @returns {[number, number]} It includes 0.
 */
function rangeOf(lines) {
  const values = lines.flatMap((series) => series?.values ?? []);
  return [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0)];
}

/**
 * @param {Run} run
 * @param {string} title
 * @param {string} family
 * @param {string[]} names
 * @param {(track: Track, name: string) => Series<number> | undefined} weightOf
 * @returns {Lane}
 */
function stackLane(run, title, family, names, weightOf) {
  const ofClips = family === "clips";
  const tolerance = toleranceOf(run, "weights");
  const tests = names.map((name) => numbersPart(run, (track) => weightOf(track, name), tolerance));
  const recorded = run.golden?.channels.has(ofClips ? "clips" : "weights");
  return {
    title,
    height: ofClips ? 34 : 22,
    differences: recorded ? spansWhere(run, (...at) => tests.some((test) => test(...at))) : [],
    paint(surface, track) {
      const layers = names.flatMap((name) => {
        const series = weightOf(track, name);
        return series ? [{ name, series, colour: colourOf(run, family, name) }] : [];
      });
      paintStack(surface, track, layers, ofClips);
    },
  };
}

/**
 * @param {Run} run
 * @param {string} title
 * @param {(event: TraceEvent) => boolean} belongs
 * @returns {Lane}
 */
function eventLane(run, title, belongs) {
  const { golden, actual } = run;
  /** @type {Map<number, string[][]>} */
  const byTick = new Map();
  (golden ? [golden, actual] : []).forEach((track, side) => {
    for (const event of track.events) {
      if (!golden || !belongs(event) || !isRecorded(golden, event)) continue;
      const tick = tickOf(event.time, actual.rate);
      const sides = byTick.get(tick) ?? [[], []];
      const detail = hasDetail(golden, event) ? event.detail : "";
      sides[side].push(JSON.stringify([event.type, event.owner, event.name, detail]));
      byTick.set(tick, sides);
    }
  });
  const differences = spansWhere(run, (_, time) => {
    const sides = byTick.get(tickOf(time, actual.rate));
    return sides !== undefined && sides[0].sort().join() !== sides[1].sort().join();
  });
  return {
    title,
    height: 14,
    differences,
    paint: (surface, track) => paintEvents(surface, track, track.events.filter(belongs)),
  };
}

/**
 * Whether a change of state that both sides make blends in a way that only one side has.
 * @param {Run} run
 * @param {(event: TraceEvent) => boolean} belongs
 */
function blendsDiffer({ golden, actual }, belongs) {
  if (!golden?.channels.has("blends")) return false;
  const [old, now] = [golden, actual].map((track) => {
    /** @type {Map<string, Set<string>>} */
    const blends = new Map();
    for (const { from, name, detail } of track.events.filter(belongs)) {
      const key = JSON.stringify([from, name]);
      blends.set(key, (blends.get(key) ?? new Set()).add(detail));
    }
    return blends;
  });
  const spelt = (/** @type {Set<string>} */ details) => [...details].sort().join("\n");
  return [...old].some(([key, details]) => spelt(now.get(key) ?? details) !== spelt(details));
}

/**
 * @param {Run} run
 * @param {string} name
 * @returns {Section}
 */
function machineSection(run, name) {
  const machineOf = (/** @type {Track} */ track) => track.machines.get(name);
  const family = `machine:${name}`;
  const states = namesInEither(run, (track) => {
    const machine = machineOf(track);
    return machine && [...machine.weights.keys(), ...machine.states.values.filter(Boolean)];
  });
  for (const state of states) colourOf(run, family, state);

  /** @type {Lane[]} */
  const lanes = [
    {
      title: "state",
      height: 20,
      differences: spansWhere(
        run,
        (golden, time) =>
          wordAt(machineOf(golden)?.states, time) !== wordAt(machineOf(run.actual)?.states, time),
      ),
      paint(surface, track) {
        const words = machineOf(track)?.states;
        const end = track.end + 1 / track.rate;
        if (words) paintWords(surface, words, end, (state) => colourOf(run, family, state));
      },
    },
    stackLane(run, "weights", family, states, (track, state) =>
      machineOf(track)?.weights.get(state),
    ),
  ];
  const isTransition = (/** @type {TraceEvent} */ event) =>
    event.type === "transition" && event.owner === name;
  if (blendsDiffer(run, isTransition)) lanes.push(eventLane(run, "blends", isTransition));
  const isBlock = (/** @type {TraceEvent} */ event) =>
    event.type === "transition_blocked" && event.owner === name;
  if (run.actual.events.some(isBlock) || run.golden?.events.some(isBlock)) {
    lanes.push(eventLane(run, "blocked", isBlock));
  }
  const range = rangeOf([machineOf(run.actual)?.depth, run.golden?.machines.get(name)?.depth]);
  if (range[1] === 0) return { title: name, lanes };
  lanes.push({
    title: "depth",
    height: 22,
    overlays: true,
    differences: spansWhere(
      run,
      numbersPart(run, (track) => machineOf(track)?.depth, 0.5),
    ),
    paint(surface, track) {
      const depth = machineOf(track)?.depth;
      if (depth) paintLines(surface, track, [depth], range, track === run.golden);
    },
  });
  return { title: name, lanes };
}

/**
 * @param {Run} run
 * @returns {Section}
 */
function clipSection(run) {
  const names = namesInEither(run, (track) => track.clips.keys());
  for (const name of names) colourOf(run, "clips", name);
  const blend = stackLane(
    run,
    "weights",
    "clips",
    names,
    (track, name) => track.clips.get(name)?.weight,
  );
  const lanes = [blend];
  const filtered = [...run.actual.clips.values()].some(
    (clip) => `${clip.masked.values}` !== `${clip.weight.values}`,
  );
  if (filtered) {
    lanes.push(
      stackLane(run, "masked", "clips", names, (track, name) => track.clips.get(name)?.masked),
    );
  }
  const isBlend = (/** @type {TraceEvent} */ event) => event.type === "blend";
  if (run.actual.events.some(isBlend) || run.golden?.events.some(isBlend)) {
    lanes.push(eventLane(run, "other blends", isBlend));
  }
  // A clip whose clock alone has changed would show nowhere else.
  for (const name of run.golden && !blend.differences.length ? names : []) {
    const clipOf = (/** @type {Track} */ track) => track.clips.get(name);
    const timesPart = numbersPart(run, (track) => clipOf(track)?.time, toleranceOf(run, "time"));
    const plays = (/** @type {Track} */ track, /** @type {number} */ time) =>
      numberAt(clipOf(track)?.weight, time) !== 0 || numberAt(clipOf(track)?.masked, time) !== 0;
    const differences = spansWhere(
      run,
      (golden, time) => plays(golden, time) && timesPart(golden, time),
    );
    if (!differences.length) continue;
    const range = rangeOf([clipOf(run.actual)?.time, run.golden?.clips.get(name)?.time]);
    /** @type {Lane["paint"]} */
    const paint = (surface, track) => {
      const clock = clipOf(track)?.time;
      if (clock) paintLines(surface, track, [clock], range, track === run.golden);
    };
    lanes.push({ title: `time of ${name}`, height: 28, overlays: true, differences, paint });
  }
  return { title: "Clips", lanes };
}

/**
 * @param {Run} run
 * @param {Value} value
 * @param {(track: Track) => Value | undefined} valueOf
 * @returns {Lane}
 */
function valueLane(run, value, valueOf) {
  const tolerance = toleranceOf(run, value.channel, value.name);
  const tests = value.axes.map((_, axis) =>
    numbersPart(run, (track) => valueOf(track)?.axes[axis], tolerance),
  );
  const old = run.golden ? valueOf(run.golden) : undefined;
  const now = valueOf(run.actual);
  const differsAt = (/** @type {Track} */ golden, /** @type {number} */ time) =>
    !old ||
    !now ||
    wordAt(old.words, time) !== wordAt(now.words, time) ||
    tests.some((test) => test(golden, time));
  // A golden has every property that was written, so a missing one is a difference.
  const compared = old
    ? old !== now
    : value.channel === "properties" && run.golden?.channels.has("properties");
  const range = rangeOf([...value.axes, ...(old?.axes ?? [])]);
  const numeric = value.axes.length > 0;
  return {
    title: value.channel === "root_motion" ? `root ${value.name}` : value.name,
    height: numeric ? 28 : 16,
    overlays: numeric,
    differences: compared ? spansWhere(run, differsAt) : [],
    paint(surface, track) {
      const shown = valueOf(track);
      if (!shown) return;
      paintLines(surface, track, shown.axes, range, track === run.golden || !numeric);
      const colourFor = (/** @type {string} */ word) =>
        word === "false" || word === "null" ? "" : colourOf(run, `value:${value.name}`, word);
      paintWords(surface, shown.words, track.end + 1 / track.rate, colourFor);
    },
  };
}

/**
 * @param {Run} run
 * @returns {Lane[]}
 */
function inputLanes(run) {
  /** @type {{time: number, text: string}[]} */
  const notes = [];
  for (const [tick, text] of run.packed.entries) {
    const time = timeOf(tick, run.actual.rate);
    const last = notes.at(-1);
    if (last?.time === time) last.text += `; ${text}`;
    else notes.push({ time, text });
  }
  const lanes = [...run.inputs.values()].map((value) => valueLane(run, value, () => value));
  if (notes.length) {
    lanes.unshift({
      title: "timeline",
      height: 16,
      differences: [],
      paint: (surface) => paintNotes(surface, notes),
    });
  }
  return lanes;
}

/**
 * @param {Run} run
 * @returns {Section[]}
 */
export function sectionsOf(run) {
  const notifies = namesInEither(run, (track) => track.events.map(keyName).filter(Boolean))
    .sort()
    .map((name) => eventLane(run, name, (event) => keyName(event) === name));
  const isMontage = (/** @type {TraceEvent} */ event) => event.type.startsWith("montage");
  const montages = namesInEither(run, (track) =>
    track.events.filter(isMontage).map((event) => event.owner),
  ).map((name) => eventLane(run, name, (event) => isMontage(event) && event.owner === name));
  const machines = namesInEither(run, (track) => track.machines.keys()).map((name) =>
    machineSection(run, name),
  );
  const lanesOf = (/** @type {boolean} */ ofProperties) =>
    [...new Map([...(ofProperties && run.golden ? run.golden.values : []), ...run.actual.values])]
      .filter(([, value]) => (value.channel === "properties") === ofProperties)
      .map(([key, value]) => valueLane(run, value, (track) => track.values.get(key)));
  const values = lanesOf(false);
  const properties = lanesOf(true);
  const changed = properties.filter((lane) => lane.differences.length);
  const unfolded =
    changed.length || properties.length > PROPERTY_LANES_UNFOLDED ? changed : properties;
  const inputs = inputLanes(run);
  const sections = [
    ...machines.slice(0, 1),
    { title: "Montages", lanes: montages },
    { title: "Notifies", lanes: notifies },
    { title: "Properties", lanes: unfolded },
    clipSection(run),
    ...machines.slice(1),
    { title: "Values", lanes: values.filter((lane) => lane.differences.length) },
  ];
  const differs = (/** @type {Section} */ { lanes }) =>
    lanes.some((lane) => lane.differences.length);
  return [
    { title: "Inputs", lanes: inputs.slice(0, INPUT_LANES_ON_TOP) },
    ...sections.filter(differs),
    ...sections.filter((section) => !differs(section)),
    { title: "More inputs", lanes: inputs.slice(INPUT_LANES_ON_TOP), folded: true },
    {
      title: unfolded.length ? "More properties" : "Properties",
      lanes: properties.filter((lane) => !unfolded.includes(lane)),
      folded: true,
    },
    {
      title: "Movement, variables and curves",
      lanes: values.filter((lane) => !lane.differences.length),
      folded: true,
    },
  ].filter((section) => section.lanes.length);
}
