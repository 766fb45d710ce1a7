// The Learn panel: the heaps in binary, the nim-sum and the winning moves.
import { byId, make, words } from "./dom.js";
/** @import {Board} from "./board.js" */
/** @import {Heap, View} from "./types.js" */

const MOST_LISTED = 40;

/** @param {View} view */
export const winningMoves = (view) => words(view.winning).filter((move) => move !== "more");

/** @param {Heap[]} heaps */
function binaryTable(heaps) {
  const values = heaps.map(({ value }) => BigInt(value ?? 0));
  const sum = values.reduce((a, b) => a ^ b, 0n);
  const width = Math.max(3, ...values.map((value) => value.toString(2).length));
  const bits = Array.from({ length: width }, (_, i) => 1n << BigInt(width - 1 - i));
  const differs = heaps.some(({ size, value }) => size !== value);
  /** @type {(name: string, size: string, value: bigint) => HTMLElement} */
  const row = (name, size, value) =>
    make("tr", {}, make("th", { scope: "row" }, name), ...(differs ? [make("td", {}, size)] : []), make("td", {}, String(value)),
      ...bits.map((bit) => make("td", { class: sum & bit ? "odd" : "" }, value & bit ? "1" : "0")));
  const headings = ["Heap", "Size", ...(differs ? ["Counts as"] : []), ...bits.map((bit, i) => (bit < 1000n ? String(bit) : `2^${width - 1 - i}`))];
  return make("table", {},
    make("thead", {}, make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)))),
    make("tbody", {}, ...heaps.map(({ label, size }, i) => row(label, size, values[i]))),
    make("tfoot", {}, row("Nim-sum", "", sum)));
}

/** Shows a position: the one on the table, or the one after the move being considered.
 * @type {(view: View, verdict: string) => void} */
export function showLesson(view, verdict) {
  byId("learn-verdict").textContent = verdict;
  byId("learn-why").textContent = view.why;
  byId("learn-table").hidden = view.heaps.some(({ value }) => value === null);
  byId("learn-table").replaceChildren(binaryTable(view.heaps));
}

/** @type {(view: View, board: Board) => void} */
export function showWinningMoves(view, board) {
  const moves = winningMoves(view);
  const buttons = moves.slice(0, MOST_LISTED).map((move) => {
    const button = make("button", {}, move);
    button.addEventListener("click", () => board.select(move));
    return button;
  });
  const rest = moves.length > MOST_LISTED ? ["and more"] : [];
  byId("learn-moves").replaceChildren(...(moves.length ? ["Winning moves ▲", ...buttons, ...rest] : []));
}
