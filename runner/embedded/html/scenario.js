// One scenario's page.
import {
  OUTCOMES,
  button,
  command,
  counted,
  el,
  outcomeSign,
  prose,
  shellWord,
  short,
} from "./dom.js";
import { inspect } from "./inspector.js";
import { loadRun } from "./run.js";
import { tickOf } from "./series.js";
import { stageOf } from "./stage.js";
import { Timeline } from "./timeline.js";

const NOTES_SHOWN = 4;

/** @typedef {Mark & {text: string, detail: string}} Note */

/**
 * What went wrong, worst first.
 * @param {Summary} summary
 * @param {Verdict} verdict
 * @returns {Note[]}
 */
export function notesOf(summary, verdict) {
  /** @type {Note[]} */
  const notes = [];
  for (const { expected, message, variant, source, time } of verdict.failures) {
    const text = `Expected ${expected}: ${message}${variant && ` (${variant})`}`;
    notes.push({ kind: "bad", time, text, detail: source });
  }
  for (const { text, time } of verdict.changes)
    notes.push({ kind: "change", time, text, detail: "" });
  const remedies = new Set();
  for (const [place, time] of verdict.findings) {
    const { code, source, message, remedy } = summary.findings[place];
    const advice = remedies.has(remedy) ? "" : ` · ${remedy}`;
    remedies.add(remedy);
    notes.push({ kind: "warn", time, text: message, detail: `${code} · ${source}${advice}` });
  }
  return notes;
}

/**
 * @param {Note[]} notes
 * @param {(time: number) => void} jump
 */
function notesElement(notes, jump) {
  const rows = notes.map(({ kind, time, text, detail }) =>
    el(
      `div.note.${kind}`,
      time >= 0
        ? button(`${time.toFixed(2)} s`, "Go to this time", () => jump(time))
        : el("span.timeless", "•"),
      el("div", prose(text), detail && el("small", prose(detail))),
    ),
  );
  const rest = rows.length > NOTES_SHOWN + 1 ? rows.splice(NOTES_SHOWN) : [];
  const more = rest.length > 0 && el("details", el("summary", `${rest.length} more`), ...rest);
  return el("div.notes", ...rows, more);
}

/**
 * Says what the timeline leaves out.
 * @param {Run} run
 */
function caveatsOf({ packed, actual, golden }) {
  const shown = tickOf(actual.end, actual.rate) - tickOf(actual.start, actual.rate) + 1;
  const excerpt =
    !packed.stopped &&
    (shown < packed.ticks - 1 || tickOf(actual.end, actual.rate) < packed.ticks - 1);
  return [
    packed.stopped && `The run stopped after ${short(actual.end)} s.`,
    excerpt &&
      `Only ${short(actual.start)} s to ${short(actual.end)} s is shown, to keep the report small.`,
    !packed.detailed &&
      "Variables and curves that the golden lacks are left out; a report of fewer scenarios has room for them.",
    golden && golden.rate !== actual.rate && `The golden is at ${golden.rate} Hz.`,
    golden &&
      golden.end < actual.end - 1 / golden.rate &&
      `The golden ends at ${short(golden.end)} s.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Verdict} verdict
 * @param {Run | null} run
 */
function headerOf(verdict, run) {
  const facts = [OUTCOMES[verdict.outcome].label, verdict.path];
  if (run) {
    const { ticks } = run.packed;
    facts.push(
      `${short(ticks / run.actual.rate)} s`,
      `${counted(ticks, "tick")} at ${run.actual.rate} Hz`,
    );
  }
  const approvable = verdict.outcome === "differs" || verdict.outcome === "missing";
  return el(
    "header.masthead",
    el(
      "div",
      el("h1", outcomeSign(verdict.outcome), verdict.name),
      el("p.muted", facts.join(" · ")),
    ),
    approvable && command(`approve ${shellWord(verdict.path)}`),
  );
}

/**
 * @param {Summary} summary
 * @param {number} index
 * @returns {Page}
 */
export function scenarioPage(summary, index) {
  const verdict = summary.scenarios[index];
  const run = loadRun(index);
  const notes = notesOf(summary, verdict);
  const element = el(
    "div.scenario",
    headerOf(verdict, run),
    verdict.error && el("pre.card.error", verdict.error),
  );
  if (!run) {
    element.append(notesElement(notes, () => {}));
    return { element, title: verdict.name, keys: {}, draw() {}, close() {} };
  }

  const stage = stageOf(run);
  const clock = el("h2.clock");
  const details = el("div.details");
  const marks = notes.filter(({ time }) => time >= 0);
  const timeline = new Timeline(run, marks, (time) => {
    clock.replaceChildren(
      `${time.toFixed(3)} s `,
      el("span.muted", `tick ${tickOf(time, run.actual.rate)}`),
    );
    details.replaceChildren(...inspect(run, time));
    stage.draw(time);
  });
  const caveats = caveatsOf(run);
  const story = el(
    "div.story",
    notes.length > 0 && notesElement(notes, (time) => timeline.jumpTo(time)),
    caveats && el("p.muted.caveats", caveats),
    timeline.element,
  );
  element.append(
    el("div.columns", story, el("aside.card.inspector", clock, stage.element, details)),
  );

  let opened = false;
  const draw = () => {
    if (opened) timeline.zoom(1);
    else timeline.open();
    opened = true;
    stage.draw(timeline.time);
  };
  return {
    element,
    title: verdict.name,
    keys: timeline.keys(),
    draw,
    close: () => timeline.pause(),
  };
}
