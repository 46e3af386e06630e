// What is true at the cursor, and why the last transition happened.
import { counted, el, narrowName, prose, short } from "./dom.js";
import { colourOf, hasDetail, isRecorded, keyName, namesInEither, toleranceOf } from "./run.js";
import { INSTANT, covers, numberAt, tickOf, timeOf, wordAt } from "./series.js";

/** @typedef {string | number[] | undefined} Reading Undefined where a side holds no such thing. */

const EXITS_UNFOLDED = 2;
const TRACKS_NAMED = 3;

/** @type {Record<string, string>} */
const EVENT_WORDS = {
  notify: "fires",
  notify_begin: "begins",
  notify_end: "ends",
  notify_dropped: "dropped",
  audio: "plays",
  animation: "plays",
  blend: "begins",
  transition: "taken",
  transition_blocked: "blocked",
  montage_started: "starts",
  montage_section: "entered",
  montage_blending_out: "blends out",
  montage_ended: "ends",
};

/**
 * @param {Run} run
 * @param {Exit} exit
 */
function exitElement(run, [place, fate, detail, operands]) {
  const edge = run.packed.edges[place];
  const noLength = edge.duration === 0 ? "no fade" : "computed fade";
  const terms = `${edge.duration ? `${short(edge.duration)} s fade` : noLength} · priority ${edge.priority}`;
  return el(
    fate === "taken" ? "div.exit.taken" : "div.exit",
    el("div.headline", el("strong", `${edge.from} → ${edge.to}`), el("span.fate", fate)),
    edge.rule && el("code", edge.rule),
    el("div.operands", ...operands.map(([name, value]) => el("span", `${name} `, el("b", value)))),
    detail && el("div.muted", prose(detail)),
    fate === "taken" && el("div.muted.source", `${terms} · ${edge.source}`),
  );
}

/**
 * Whether the exit was taken or blocked, or leads where the golden went in this tick.
 * @param {Run} run
 * @param {string} machine
 * @param {Exit} exit
 * @param {number} time
 */
function isTelling({ packed, golden, actual }, machine, [place, fate], time) {
  const isItsEvent = (/** @type {TraceEvent} */ event) =>
    event.owner === machine &&
    event.name === packed.edges[place].to &&
    Math.abs(event.time - time) < INSTANT;
  return fate === "taken" || actual.events.some(isItsEvent) || !!golden?.events.some(isItsEvent);
}

/**
 * The exits that machines weighed in the last tick that has any on record.
 * @param {Run} run
 * @param {number} now
 */
function reasonsElement(run, now) {
  const { rate, events } = run.actual;
  const tick = run.packed.reasons.findLast((reason) => reason.tick <= tickOf(now, rate))?.tick;
  if (tick === undefined) return null;
  const time = timeOf(tick, rate);
  const element = el(
    "section.reasons",
    el("h3", now - time < INSTANT ? "Why, in this tick" : `Why, at ${time.toFixed(3)} s`),
  );
  for (const { machine, exits } of run.packed.reasons.filter((reason) => reason.tick === tick)) {
    const taken = exits.filter(([, fate]) => fate === "taken");
    const unruled = events.filter(
      (event) =>
        !taken.length &&
        event.type === "transition" &&
        event.owner === machine &&
        event.time === time,
    );
    if (!exits.length && !unruled.length) continue;
    element.append(el("div.muted.owner", machine));
    for (const { from, name } of unruled) {
      element.append(
        el(
          "div.exit.taken",
          el("strong", `${from} → ${name}`),
          el("div.muted", "By a request or an entry, not a rule"),
        ),
      );
    }
    const telling = exits.filter((exit) => isTelling(run, machine, exit, time));
    const others = exits.filter((exit) => !telling.includes(exit));
    element.append(...telling.map((exit) => exitElement(run, exit)));
    const rest = others.map((exit) => exitElement(run, exit));
    if (rest.length > EXITS_UNFOLDED) {
      element.append(
        el("details", el("summary", `${counted(rest.length, "exit")} not taken`), ...rest),
      );
    } else {
      element.append(...rest);
    }
  }
  return element.children.length > 1 ? element : null;
}

/** The golden's readings beside the actual ones. */
class Readings {
  /**
   * @param {Run} run
   * @param {number} time
   */
  constructor(run, time) {
    this.run = run;
    this.time = time;
    this.tracks = [run.actual];
    this.element = el("div.readings");
    this.table = el("table");
  }

  /**
   * Starts a table, which shows the golden only if that records the channel.
   * @param {string} title
   * @param {string} [channel]
   */
  heading(title, channel) {
    const { golden, actual } = this.run;
    const both = golden && (!channel || golden.channels.has(channel));
    this.tracks = both ? [golden, actual] : [actual];
    const sides = (both ? ["golden", "actual"] : [""]).map((side) => el("td", side));
    this.table = el("table", el("tr.heading", el("th", narrowName(title)), ...sides));
  }

  /**
   * @param {string} label
   * @param {(track: Track) => Reading} read
   * @param {{tolerance?: number, colour?: string, note?: string}} [options]
   */
  row(label, read, { tolerance = 0, colour, note } = {}) {
    const readings = this.tracks.map((track) =>
      covers(track, this.time) ? read(track) : undefined,
    );
    const [old, now] = readings;
    const differs =
      Array.isArray(old) && Array.isArray(now)
        ? old.some((number, i) => Math.abs(number - now[i]) > tolerance)
        : old !== undefined && now !== undefined && old !== now;
    const swatch = colour ? el("i.swatch") : null;
    if (swatch && colour) swatch.style.background = colour;
    const cells = readings.map((reading) =>
      el(
        "td",
        Array.isArray(reading) ? reading.map(short).join(", ") : reading === "" ? "–" : reading,
      ),
    );
    if (!this.table.parentNode) this.element.append(this.table);
    this.table.append(
      el(
        differs ? "tr.parts" : "tr",
        el("th", swatch, label && narrowName(label), note && el("small", note)),
        ...cells,
      ),
    );
  }

  events() {
    const now = (/** @type {Track} */ track) =>
      track.events.filter((event) => Math.abs(event.time - this.time) < 0.5 / this.run.actual.rate);
    const labelOf = (/** @type {TraceEvent} */ event) => {
      const { type, owner, from, name } = event;
      if (type.startsWith("montage")) return name ? `${owner}: ${name}` : owner;
      return keyName(event) || (type === "blend" ? event.label : `${from} → ${name}`);
    };
    this.heading("Events");
    for (const label of namesInEither(this.run, (track) => now(track).map(labelOf))) {
      const named = (/** @type {Track} */ track) =>
        now(track).filter((event) => labelOf(event) === label);
      const actual = named(this.run.actual);
      const read = (/** @type {Track} */ track) =>
        actual.every((event) => isRecorded(track, event))
          ? named(track)
              .map((event) => EVENT_WORDS[event.type])
              .join(", ")
          : undefined;
      this.row(label, read, { note: actual.find((event) => event.why)?.why });

      const all = this.tracks.flatMap(named);
      const reader = (/** @type {"detail" | "label"} */ part) => (/** @type {Track} */ track) =>
        all.every((event) => hasDetail(track, event))
          ? named(track)
              .map((event) => event[part])
              .join("; ")
          : undefined;
      if (all.some((event) => event.type === "transition" && event.label)) {
        this.row("", reader("label"), { note: "which" });
      }
      if (all.some((event) => event.detail)) {
        this.row("", reader("detail"), { note: keyName(all[0]) ? "call" : "blend" });
      }
    }
  }

  /** @param {string} name */
  machine(name) {
    const { run, time } = this;
    const machineOf = (/** @type {Track} */ track) => track.machines.get(name);
    this.heading(name);
    if (!this.tracks.some((track) => wordAt(machineOf(track)?.states, time))) return;
    this.row("state", (track) => wordAt(machineOf(track)?.states, time));
    for (const state of namesInEither(run, (track) => machineOf(track)?.weights.keys())) {
      const weightOf = (/** @type {Track} */ track) =>
        numberAt(machineOf(track)?.weights.get(state), time);
      if (!this.tracks.some(weightOf)) continue;
      this.row(state, (track) => (track.channels.has("weights") ? [weightOf(track)] : undefined), {
        tolerance: toleranceOf(run, "weights"),
        colour: colourOf(run, `machine:${name}`, state),
      });
    }
    this.row("depth", (track) => [numberAt(machineOf(track)?.depth, time)], { tolerance: 0.5 });
  }

  clips() {
    const { run, time } = this;
    this.heading("Clips", "clips");
    for (const name of namesInEither(run, (track) => track.clips.keys())) {
      const at = (/** @type {Track} */ track, /** @type {"weight" | "masked" | "time"} */ part) =>
        numberAt(track.clips.get(name)?.[part], time);
      const plays = (/** @type {Track} */ track) =>
        at(track, "weight") !== 0 || at(track, "masked") !== 0;
      if (!this.tracks.some(plays)) continue;
      const reader = (/** @type {"weight" | "masked"} */ part) => (/** @type {Track} */ track) => [
        at(track, part),
      ];
      const tolerance = toleranceOf(run, "weights");
      this.row(name, reader("weight"), { tolerance, colour: colourOf(run, "clips", name) });
      if (this.tracks.some((track) => at(track, "masked") !== at(track, "weight"))) {
        this.row("", reader("masked"), { tolerance, note: "masked" });
      }
      this.row("", (track) => (plays(track) ? [at(track, "time")] : undefined), {
        tolerance: toleranceOf(run, "time"),
        note: "time",
      });
      this.facts(name);
    }
  }

  /** @param {string} clip */
  facts(clip) {
    const lengthOf = (/** @type {Track} */ track) => track.facts.get(clip)?.length || undefined;
    const lengths = this.tracks.map(lengthOf).filter(Boolean);
    if (new Set(lengths).size > 1) this.row("", lengthOf, { note: "length" });

    const tracksOf = (/** @type {Track} */ track) => track.facts.get(clip)?.filtered ?? [];
    const known = this.tracks.filter((track) => track.channels.has("blends"));
    if (!known.some((track) => tracksOf(track).length)) return;
    const read = (/** @type {Track} */ track) => {
      const own = tracksOf(track);
      const odd = own.filter((name) => known.some((other) => !tracksOf(other).includes(name)));
      if (own.length <= TRACKS_NAMED) return own.join(", ");
      const named = odd.length ? `, with ${odd.slice(0, TRACKS_NAMED).join(", ")}` : "";
      return `${own.length} tracks${named}`;
    };
    this.row("", (track) => (known.includes(track) ? read(track) : undefined), { note: "filter" });
  }

  /**
   * @param {string} title
   * @param {(track: Track) => Map<string, Value>} valuesOf
   * @param {string} channel
   */
  values(title, valuesOf, channel) {
    this.heading(title, channel);
    const all = new Map(this.tracks.flatMap((track) => [...valuesOf(track)]));
    for (const [key, { name, channel: own }] of all) {
      if (own !== channel) continue;
      const read = (/** @type {Track} */ track) => {
        const value = valuesOf(track).get(key);
        if (!value) return channel === "properties" ? "not written" : undefined;
        return (
          wordAt(value.words, this.time) || value.axes.map((axis) => numberAt(axis, this.time))
        );
      };
      this.row(name, read, { tolerance: toleranceOf(this.run, channel, name) });
    }
  }
}

/**
 * @param {Run} run
 * @param {number} time
 * @returns {HTMLElement[]}
 */
export function inspect(run, time) {
  const readings = new Readings(run, time);
  readings.events();
  for (const name of namesInEither(run, (track) => track.machines.keys())) readings.machine(name);
  readings.clips();
  readings.values("Inputs", () => run.inputs, "inputs");
  for (const title of ["Properties", "Movement", "Root motion", "Variables", "Curves", "Bones"]) {
    readings.values(title, (track) => track.values, title.toLowerCase().replace(" ", "_"));
  }
  const reasons = reasonsElement(run, time);
  return [...(reasons ? [reasons] : []), readings.element];
}
