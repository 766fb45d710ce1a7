// Draws one step of a replay, with the drawing that the browser front-end uses.
import { drawPosition, markPicked, markWinning } from "../../../web/page/common/drawing.js";
import { canSplit, moveToPicks, placeHeaps } from "../../../web/page/common/layout.js";
import { box } from "./parts.js";
/** @import {DrawnHeap} from "../../../web/page/common/layout.js" */
/** @import {Move, Replay, Step} from "./types.js" */

/** The heaps at the last of these steps, each of which lists only what has changed.
 * @type {(steps: Step[]) => DrawnHeap[]} */
function heapsAfter(steps) {
  /** @type {DrawnHeap[]} */
  const heaps = [];
  for (const change of steps.flatMap(({ changes }) => changes)) heaps[change.heap] = { ...heaps[change.heap], ...change };
  return heaps;
}

/** Draws the position after `ply` moves. The matches of the move `picked` are lifted, and the move
 * `winning` is starred.
 * @type {(replay: Replay, ply: number, picked?: Move, winning?: Move) => HTMLElement} */
export function drawStep({ rules, steps }, ply, picked, winning) {
  const heaps = heapsAfter(steps.slice(0, ply + 1));
  const start = steps[0].changes.map(({ size }) => size);
  const places = heaps.some(canSplit) ? placeHeaps(start, steps.slice(0, ply).map(({ played }) => played?.text ?? "")) : undefined;
  const board = box("board");
  drawPosition(board, { rules, heaps, places, start });
  markPicked(board, moveToPicks(picked?.text ?? "", heaps));
  markWinning(board, heaps, winning ? [winning.text] : []);
  return board;
}

/** @param {Move} move */
export const describeMove = ({ text, words }) => `${text} (${words})`;

/** @param {Step} step */
export const describeLimit = ({ limit }) => (limit ? ` This move takes at most ${limit}.` : "");
