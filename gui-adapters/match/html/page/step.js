// Draws one step of a replay, with the drawing that the browser front-end uses.
import { drawPosition, markPicked, markWinning } from "../../../web/page/common/drawing.js";
import { MAX_DRAWN_SIZE, canSplit, longestOf, placeHeaps } from "../../../web/page/common/layout.js";
import { box } from "./parts.js";
/** @import {DrawnHeap} from "../../../web/page/common/layout.js" */
/** @import {Move, Replay, Step} from "./types.js" */

/** @param {Move | undefined} move */
const picksOf = (move) => (move?.picks ?? []).map((pick) => pick.map(Number)).map(([heap, from, count]) => ({ heap, from, count }));

/** The heaps at the last of these steps, each of which lists only what has changed.
 * @type {(steps: Step[]) => DrawnHeap[]} */
function heapsAfter(steps) {
  /** @type {Map<string, DrawnHeap>} */
  const byLabel = new Map();
  for (const [label, size, kind] of steps.flatMap(({ changes }) => changes)) {
    byLabel.set(label, { ...byLabel.get(label), ...kind, label, size: String(size), drawn: Number(size) <= MAX_DRAWN_SIZE });
  }
  const heaps = [...byLabel.values()];
  for (const heap of steps.flatMap(({ deadChanges = [] }) => deadChanges)) heaps[heap].dead = !heaps[heap].dead;
  return heaps;
}

/** Draws the position after `ply` moves. The matches of the move `picked` are lifted, and the move
 * `winning` is marked where it begins.
 * @type {(replay: Replay, ply: number, picked?: Move, winning?: Move) => HTMLElement} */
export function drawStep({ rules, steps }, ply, picked, winning) {
  const heaps = heapsAfter(steps.slice(0, ply + 1));
  const start = steps[0].changes.map(([, size]) => String(size));
  const places = heaps.some(canSplit) ? placeHeaps(start, steps.slice(0, ply).map(({ played }) => played?.text ?? "")) : undefined;
  const board = box("board");
  drawPosition(board, { rules, heaps, places, longest: longestOf(start) });
  markPicked(board, picksOf(picked));
  markWinning(board, picksOf(winning));
  return board;
}

/** @param {Move} move */
export const describeMove = ({ text, words }) => `${text} (${words})`;

/** @param {Step} step */
export const describeLimit = ({ limit }) => (limit ? ` This move takes at most ${limit}.` : "");
