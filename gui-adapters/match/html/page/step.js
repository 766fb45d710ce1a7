// Draws one step of a replay, with the drawing that the browser front-end uses.
import { drawPosition, markPicked, markWinning } from "../../../web/page/drawing.js";
import { box } from "./parts.js";
/** @import {Move, Replay, Step} from "./types.js" */

/** A larger heap is shown as a number. */
const MAX_DRAWN_MATCHES = 60;

/** @param {Move | undefined} move */
const picksOf = (move) => (move?.picks ?? []).map((pick) => pick.map(Number)).map(([heap, from, count]) => ({ heap, from, count }));

/** Draws the position after `ply` moves. The matches of the move `picked` are lifted, and the move
 * `winning` is marked where it begins.
 * @type {(replay: Replay, ply: number, picked?: Move, winning?: Move) => HTMLElement} */
export function drawStep({ rules, steps }, ply, picked, winning) {
  const sizes = new Map(steps.slice(0, ply + 1).flatMap(({ changes }) => changes));
  const heaps = [...sizes].map(([label, size]) => ({ label, size: String(size), drawn: Number(size) <= MAX_DRAWN_MATCHES }));
  const board = box("board");
  drawPosition(board, { rules, heaps });
  markPicked(board, picksOf(picked));
  markWinning(board, picksOf(winning));
  return board;
}

/** @param {Move} move */
export const describeMove = ({ text, words }) => `${text} (${words})`;

/** @param {Step} step */
export const describeLimit = ({ limit }) => (limit ? ` This move takes at most ${limit}.` : "");
