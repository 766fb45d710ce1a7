// The Learn panel: the heaps in binary, the nim-sum and the winning moves.
import { byId, makeElement, splitWords } from "./dom.js";
/** @import {Board} from "./board.js" */
/** @import {Heap, View} from "./types.js" */

const MAX_LISTED_MOVES = 40;

/** The server ends a list that it has cut short with the word "more". @param {View} view */
export const winningMoves = (view) => splitWords(view.winning).filter((move) => move !== "more");

/** @param {Heap[]} heaps */
function binaryTable(heaps) {
  const values = heaps.map(({ value }) => BigInt(value ?? 0));
  const sum = values.reduce((a, b) => a ^ b, 0n);
  const width = Math.max(3, ...values.map((value) => value.toString(2).length));
  const bits = Array.from({ length: width }, (_, i) => 1n << BigInt(width - 1 - i));
  const valuesDifferFromSizes = heaps.some(({ size, value }) => size !== value);
  /** @type {(name: string, size: string, value: bigint) => HTMLElement} */
  const row = (name, size, value) =>
    makeElement("tr", {}, makeElement("th", { scope: "row" }, name), ...(valuesDifferFromSizes ? [makeElement("td", {}, size)] : []), makeElement("td", {}, String(value)),
      ...bits.map((bit) => makeElement("td", { class: sum & bit ? "odd" : "" }, value & bit ? "1" : "0")));
  const headings = ["Heap", "Size", ...(valuesDifferFromSizes ? ["Counts as"] : []), ...bits.map((bit, i) => (bit < 1000n ? String(bit) : `2^${width - 1 - i}`))];
  return makeElement("table", {},
    makeElement("thead", {}, makeElement("tr", {}, ...headings.map((text) => makeElement("th", { scope: "col" }, text)))),
    makeElement("tbody", {}, ...heaps.map(({ label, size }, i) => row(label, size, values[i]))),
    makeElement("tfoot", {}, row("Nim-sum", "", sum)));
}

/** Explains a position: either the current one, or the one after the move being previewed.
 * @type {(view: View, verdict: string) => void} */
export function showExplanation(view, verdict) {
  byId("learn-verdict").textContent = verdict;
  byId("learn-why").textContent = view.why;
  byId("learn-table").hidden = view.heaps.some(({ value }) => value === null);
  byId("learn-table").replaceChildren(binaryTable(view.heaps));
}

/** @type {(view: View, board: Board) => void} */
export function showWinningMoves(view, board) {
  const moves = winningMoves(view);
  const buttons = moves.slice(0, MAX_LISTED_MOVES).map((move) => {
    const button = makeElement("button", {}, move);
    button.addEventListener("click", () => board.select(move));
    return button;
  });
  const rest = moves.length > MAX_LISTED_MOVES ? ["and more"] : [];
  byId("learn-moves").replaceChildren(...(moves.length ? ["Winning moves ▲", ...buttons, ...rest] : []));
}
