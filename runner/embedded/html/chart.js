// Lays lanes out under one time axis.
import { el, narrowName, short } from "./dom.js";
import { currentInk, gridTimes, surfaceOf } from "./paint.js";

const ROW_GAP = 2;
const LANE_MARGIN = 3;

/**
 * @param {Run} run
 * @param {Lane} lane
 * @returns {Track[][]} For each row, the tracks that it shows.
 */
function rowsOf({ golden, actual }, lane) {
  if (!golden || !lane.differences.length) return [[actual]];
  return lane.overlays ? [[golden, actual]] : [[golden], [actual]];
}

/**
 * @param {Surface} surface
 * @param {Run} run
 * @param {Lane} lane
 */
function paintLane(surface, run, lane) {
  const { context, width, height, x, ink } = surface;
  const bands = lane.differences.map(({ start, end }) => {
    const breadth = Math.max(x(end) - x(start), 3);
    return [(x(start) + x(end) - breadth) / 2, breadth];
  });
  rowsOf(run, lane).forEach((tracks, row) => {
    context.save();
    context.translate(0, LANE_MARGIN + row * (lane.height + ROW_GAP));
    context.fillStyle = ink.well;
    context.fillRect(0, 0, width, lane.height);
    context.fillStyle = ink.line;
    for (const time of gridTimes(surface)) context.fillRect(Math.round(x(time)), 0, 1, lane.height);
    context.fillStyle = ink.change;
    context.globalAlpha = 0.14;
    for (const [left, breadth] of bands) context.fillRect(left, 0, breadth, lane.height);
    context.globalAlpha = 1;
    for (const track of tracks) lane.paint({ ...surface, height: lane.height }, track);
    context.restore();
  });
  context.fillStyle = ink.change;
  for (const [left, breadth] of bands)
    context.fillRect(left, height - LANE_MARGIN + 0.5, breadth, 2.5);
}

/**
 * @param {Surface} surface
 * @param {Mark[]} marks
 */
function paintRuler(surface, marks) {
  const { context, width, height, x, ink } = surface;
  context.fillStyle = ink.muted;
  for (const time of gridTimes(surface)) {
    context.fillRect(Math.round(x(time)), 4, 1, height);
    if (x(time) < width - 36) context.fillText(`${short(time)} s`, x(time) + 5, 9);
  }
  for (const { time, kind } of marks) {
    context.fillStyle = ink[kind];
    context.beginPath();
    context.lineTo(x(time) - 5, height - 8);
    context.lineTo(x(time) + 5, height - 8);
    context.lineTo(x(time), height);
    context.fill();
  }
}

export class Chart {
  /**
   * @param {Run} run
   * @param {Section[]} sections
   * @param {Mark[]} marks
   * @param {Span} view
   */
  constructor(run, sections, marks, view) {
    this.run = run;
    this.marks = marks;
    this.view = view;
    /** @type {[HTMLCanvasElement, Lane][]} */
    this.canvases = [];
    this.ruler = document.createElement("canvas");
    this.head = el("div.lane.ruler", el("div.gutter"), this.ruler);
    this.body = el("div.sections", ...sections.map((section) => this.sectionElement(section)));
  }

  /** @param {Section} section */
  sectionElement({ title, lanes, folded }) {
    const details = document.createElement("details");
    details.open = !folded;
    details.append(el("summary", title));
    for (const lane of lanes) details.append(this.laneElement(lane));
    // A section that starts open also gets this event, when it has been drawn already.
    let drawn = details.open;
    details.addEventListener("toggle", () => {
      if (details.open && !drawn) this.draw();
      drawn = details.open;
    });
    return details;
  }

  /** @param {Lane} lane */
  laneElement(lane) {
    const rows = rowsOf(this.run, lane).length;
    const canvas = document.createElement("canvas");
    canvas.style.height = `${rows * (lane.height + ROW_GAP) - ROW_GAP + 2 * LANE_MARGIN}px`;
    this.canvases.push([canvas, lane]);
    const title = el("span.title", narrowName(lane.title));
    const sides = rows === 2 && el("span.sides", el("span", "golden"), el("span", "actual"));
    return el(
      lane.differences.length ? "div.lane.parts" : "div.lane",
      el("div.gutter", title, sides),
      canvas,
    );
  }

  draw() {
    const ink = currentInk();
    paintRuler(surfaceOf(this.ruler, this.view, ink), this.marks);
    for (const [canvas, lane] of this.canvases) {
      if (canvas.closest("details")?.open)
        paintLane(surfaceOf(canvas, this.view, ink), this.run, lane);
    }
  }
}
