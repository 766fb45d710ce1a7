// The charts. Their labels are ordinary text, so that they stay readable at any width.
import { makeElement, makeShape } from "../../../web/page/common/dom.js";
import { box, countOf, figureOf, formatCount, formatShare, makeTable } from "./parts.js";
/** @import {Band, Entrant, Sprt} from "./types.js" */

const MAX_BANDS = 12;

/** Returns a function that places a value from `low` to `high` along a length of "100%".
 * @type {(low: number, high: number) => (value: number) => string} */
const scaleOf = (low, high) => (value) => `${(100 * (value - low)) / (high - low || 1)}%`;

/** Returns each entrant's rating and error bar, all on one scale. @param {Entrant[]} entrants */
export function ratingBars(entrants) {
  const ends = entrants.flatMap((entrant) => [-1, 1].map((sign) => (figureOf(entrant) ?? 0) + sign * (entrant.eloError ?? 0)));
  const [low, high] = [Math.min(-1, ...ends), Math.max(1, ...ends)];
  const margin = (high - low) / 12;
  const x = scaleOf(low - margin, high + margin);
  /** @type {(kind: string, from: number, to: number) => SVGElement} */
  const line = (kind, from, to) => makeShape("line", { class: kind, x1: x(from), x2: x(to), y1: "50%", y2: "50%" });
  return entrants.map((entrant) => {
    const chart = makeShape("svg", { class: "rating-bar", "aria-hidden": "true" }, makeShape("line", { class: "axis", x1: x(0), x2: x(0), y1: "0", y2: "100%" }));
    const [elo, { eloError, eloAtLeast }] = [figureOf(entrant), entrant];
    if (elo === null) return chart;
    if (eloError !== null) chart.append(line("error", elo - eloError, elo + eloError));
    const kind = entrant.elo === null ? "bound" : "";
    if (kind) chart.append(line("error bound", elo, eloAtLeast === null ? low - margin : high + margin));
    chart.append(makeShape("circle", { class: kind, cx: x(elo), cy: "50%", r: "4" }));
    return chart;
  });
}

/** A bar that is filled to a share from 0 to 1. @param {number} share */
export const shareBar = (share) =>
  makeShape("svg", { class: "share-bar", "aria-hidden": "true" }, makeShape("rect", { width: `${100 * share}%`, height: "100%" }));

/** @type {(low: number, high: number) => string} */
function describePowers(low, high) {
  if (high > 20) return `2^${low} to 2^${high}`;
  return high === 1 ? "1" : `${formatCount(2 ** low)}–${formatCount(2 ** high - 1)}`;
}

/** If there are many bands, neighbours are joined. @param {Band[]} bands */
export function accuracyChart(bands) {
  const [first, last] = [bands[0].power, bands[bands.length - 1].power];
  const width = Math.ceil((last - first + 1) / MAX_BANDS);
  const rows = [];
  for (let low = first; low <= last; low += width) {
    const joined = bands.filter(({ power }) => power >= low && power < low + width);
    const graded = joined.reduce((sum, band) => sum + band.graded, 0);
    const kept = joined.reduce((sum, band) => sum + band.kept, 0);
    if (graded) rows.push([describePowers(low, low + width), shareBar(kept / graded), formatShare(kept, graded), formatCount(graded)]);
  }
  return makeTable("Accuracy by size of position", [["Objects", "name"], ["Wins kept", "bar"], ["Accuracy"], ["Moves"]], rows);
}

/** @param {Sprt} sprt */
export function llrChart({ curve, lower, upper }) {
  const [games, llr] = curve[curve.length - 1];
  const values = [lower, upper, ...curve.map(([, value]) => value)];
  const margin = (Math.max(...values) - Math.min(...values)) / 8;
  const [top, bottom] = [Math.max(...values) + margin, Math.min(...values) - margin];
  const y = scaleOf(top, bottom);
  /** @type {(kind: string, value: number, label: string, dy: string) => SVGElement} */
  const level = (kind, value, label, dy) => makeShape("g", { class: kind },
    makeShape("line", { x1: "0", x2: "100%", y1: y(value), y2: y(value) }), makeShape("text", { x: "4", y: y(value), dy }, label));
  const points = [[0, 0], ...curve].map(([count, value]) => `${(1000 * count) / games},${(1000 * (top - value)) / (top - bottom)}`);
  const label = `The log-likelihood ratio reached ${llr.toFixed(2)} after ${countOf(games, "game")}`;
  const chart = makeShape("svg", { class: "llr", role: "img", "aria-label": label },
    level("upper", upper, `${upper.toFixed(2)}: accept H1`, "-6"), level("axis", 0, "", "0"), level("lower", lower, `${lower.toFixed(2)}: accept H0`, "16"),
    makeShape("svg", { viewBox: "0 0 1000 1000", preserveAspectRatio: "none" }, makeShape("polyline", { points: points.join(" ") })),
    makeShape("circle", { cx: "100%", cy: y(llr), r: "4" }));
  return box("chart", chart, box("ticks quiet", makeElement("span", {}, "0"), makeElement("span", {}, countOf(games, "game"))));
}
