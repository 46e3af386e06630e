// The first page: what needs attention, then findings and coverage.
import { Chart } from "./chart.js";
import { OUTCOMES, clamp, command, counted, el, outcomeSign, prose, scenarioLink } from "./dom.js";
import { sectionsOf } from "./lanes.js";
import { loadRun } from "./run.js";
import { notesOf } from "./scenario.js";

const NAMES_SHOWN = 8;
const CHANGES_SHOWN = 5;
const PREVIEW_LANES = 4;
const PREVIEW_SECONDS = 3;

/**
 * The first few items, and the rest on request.
 * @template T
 * @param {string} kind
 * @param {T[]} items
 * @param {number} shown
 * @param {(item: T) => HTMLElement} render
 */
function abridged(kind, items, shown, render) {
  const list = el(kind, ...items.slice(0, shown).map(render));
  if (items.length <= shown) return list;
  const more = el("button.more", `${items.length - shown} more`);
  more.addEventListener("click", () => {
    const rest = items.slice(shown).map(render);
    more.replaceWith(...rest);
    rest[0].tabIndex = 0;
    rest[0].focus();
  });
  list.append(more);
  return list;
}

/** @param {Verdict[]} verdicts */
function linksTo(verdicts) {
  return abridged("div.links", verdicts, NAMES_SHOWN, (verdict) =>
    scenarioLink(verdict, verdict.name),
  );
}

/**
 * The lanes in which a scenario differs, around its first difference.
 * @param {Summary} summary
 * @param {number} index
 */
function previewOf(summary, index) {
  const run = loadRun(index);
  if (!run) return null;
  const marks = notesOf(summary, summary.scenarios[index]).filter(
    ({ time, kind }) => time >= 0 && kind === "change",
  );
  const length = Math.min(PREVIEW_SECONDS, run.whole.end - run.whole.start);
  const start = clamp((marks[0]?.time ?? 0) - length / 4, run.whole.start, run.whole.end - length);
  const view = { start, end: start + length };
  const inView = (/** @type {Span} */ span) => span.end > view.start && span.start < view.end;
  let room = PREVIEW_LANES;
  const sections = sectionsOf(run).flatMap(({ title, lanes }) => {
    const parting = lanes
      .filter((lane) => lane.differences.some(inView) && lane.title !== "depth")
      .slice(0, room);
    room -= parting.length;
    return parting.length ? [{ title, lanes: parting }] : [];
  });
  if (!sections.length) return null;
  return new Chart(run, sections, marks, view);
}

/**
 * @param {Summary} summary
 * @param {Group} group
 * @param {HTMLElement} preview
 */
function groupCard(summary, group, preview) {
  const members = group.members.map((index) => summary.scenarios[index]);
  const [example] = members;
  const title = scenarioLink(example, prose(group.headline));
  return el(
    "section.card.group",
    el("header", el("h3", title), el("span.count", counted(members.length, "scenario"))),
    members.length > 1 && el("p.muted", `In ${example.name}:`),
    abridged(
      "div.changes",
      example.changes,
      Math.max(CHANGES_SHOWN, group.telling),
      ({ text, consequence }) => el(consequence ? "div.consequence" : "div", prose(text)),
    ),
    example.followers && el("p.muted", `With it: ${example.followers}.`),
    preview,
    el(
      "footer",
      linksTo(members),
      group.approvable
        ? command(`approve --group ${group.id}${summary.selection}`)
        : el("p.muted", "Expectations fail, so this cannot be approved."),
    ),
  );
}

/**
 * @param {Summary} summary
 * @param {Verdict} verdict
 */
function troubleCard(summary, verdict) {
  const failures = notesOf(summary, verdict).filter(({ kind }) => kind === "bad");
  return el(
    "section.card",
    el("h3", outcomeSign(verdict.outcome), scenarioLink(verdict, verdict.name)),
    verdict.error && el("pre.error", verdict.error),
    ...failures.map(({ text, detail }) => el("p", prose(text), el("small", detail))),
  );
}

/** @param {Summary} summary */
function findingsCard({ findings, scenarios }) {
  const rows = findings.map((finding) => ({ finding, verdicts: /** @type {Verdict[]} */ ([]) }));
  for (const verdict of scenarios) {
    for (const [place] of verdict.findings) rows[place].verdicts.push(verdict);
  }
  return abridged("section.card.findings", rows, NAMES_SHOWN, ({ finding, verdicts }) =>
    el(
      "div.finding",
      el(
        "p",
        el("code.tag", finding.code),
        prose(finding.message),
        el("small", prose(`${finding.source} · ${finding.remedy}`)),
      ),
      linksTo(verdicts),
    ),
  );
}

/** @param {GraphCoverage} coverage */
function coverageCard({ graph, kinds }) {
  const columns = kinds.map(({ kind, total, missed }) => {
    const bar = el("div");
    bar.style.width = `${(100 * (total - missed.length)) / total}%`;
    const item = (/** @type {[string, string]} */ [name, source]) =>
      el("div", name, el("small", source));
    return (
      total > 0 &&
      el(
        "div",
        el("p", el("strong", `${total - missed.length} of ${total}`), ` ${kind}`),
        el("div.meter", bar),
        missed.length > 0 &&
          el(
            "details",
            el("summary", `${missed.length} not reached`),
            abridged("div", missed, 100, item),
          ),
      )
    );
  });
  return el("section.card", el("h3", graph), el("div.coverage", ...columns));
}

/** @param {Verdict[]} scenarios */
function overviewHeader(scenarios) {
  const tallies = /** @type {Outcome[]} */ (Object.keys(OUTCOMES)).map((outcome) => {
    const count = scenarios.filter((verdict) => verdict.outcome === outcome).length;
    return (
      count > 0 &&
      el("span", outcomeSign(outcome), `${count.toLocaleString("en")} ${OUTCOMES[outcome].label}`)
    );
  });
  const open = scenarios.filter(({ outcome }) => outcome !== "passed").length;
  const total = counted(scenarios.length, "scenario");
  const title = open
    ? `${open.toLocaleString("en")} of ${total} ${open === 1 ? "needs" : "need"} a look`
    : `${total} passed`;
  return el("header.masthead", el("div", el("h1", title), el("p.tallies", ...tallies)));
}

/**
 * @param {Summary} summary
 * @returns {Page}
 */
export function overviewPage(summary) {
  const { scenarios, groups, orphans } = summary;
  const element = el("div.overview", overviewHeader(scenarios));
  const add = (/** @type {string} */ title, /** @type {HTMLElement[]} */ cards) => {
    if (cards.length) element.append(el("h2", title), ...cards);
  };
  const withOutcome = (/** @type {Outcome} */ outcome) =>
    scenarios.filter((verdict) => verdict.outcome === outcome);

  /** @type {Chart[]} */
  const charts = [];
  /** @type {Element[]} */
  const previews = groups.map(() => el("div.chart.preview"));
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      const chart = previewOf(summary, groups[previews.indexOf(target)].members[0]);
      if (!chart) {
        target.remove();
        continue;
      }
      target.append(chart.head, chart.body);
      charts.push(chart);
      chart.draw();
    }
  });
  for (const preview of previews) observer.observe(preview);

  const troubled = [...withOutcome("error"), ...withOutcome("failed")];
  const missing = withOutcome("missing");
  add(
    "Failures",
    troubled.length
      ? [abridged("div", troubled, 20, (verdict) => troubleCard(summary, verdict))]
      : [],
  );
  add(
    "Differences, the odd ones first",
    groups.map((group, i) => groupCard(summary, group, /** @type {HTMLElement} */ (previews[i]))),
  );
  add("Without a golden", missing.length ? [el("section.card", linksTo(missing))] : []);
  add(
    "Goldens without a scenario",
    orphans.length
      ? [abridged("section.card", orphans, NAMES_SHOWN, (path) => el("div", path))]
      : [],
  );
  add("Findings", summary.findings.length ? [findingsCard(summary)] : []);
  add("Coverage", summary.coverage.map(coverageCard));
  return {
    element,
    title: "Overview",
    keys: {},
    draw: () => charts.forEach((chart) => chart.draw()),
    close: () => observer.disconnect(),
  };
}
