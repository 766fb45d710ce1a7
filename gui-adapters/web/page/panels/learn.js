// The Learn panel: the winning moves, and why a position is won or lost, with its heaps in binary.
import { byId, makeElement, splitWords } from "../common/dom.js";
/** @import {Board} from "../board/board.js" */
/** @import {Heap, View} from "../session/types.js" */

const MAX_LISTED_MOVES = 40;
const MIN_COLUMNS = 3;
/** With more binary columns than this, the decimal ones are left out to make room. */
const MAX_COLUMNS_BESIDE_SIZES = 8;

/** The server ends a list that it has cut short with the word "more". @param {View} view */
export const winningMoves = (view) => splitWords(view.winning).filter((move) => move !== "more");

/** @type {(power: number, isWide: boolean) => HTMLElement} */
const columnHeading = (power, isWide) =>
  makeElement("th", { scope: "col" }, ...(isWide ? ["2", makeElement("sup", {}, String(power))] : [String(2 ** power)]));

/** Every heap must have a value. The columns that hold an odd number of ones are marked. @param {Heap[]} heaps */
function binaryTable(heaps) {
  const values = heaps.map(({ value }) => BigInt(value ?? 0));
  const sum = values.reduce((a, b) => a ^ b, 0n);
  const width = Math.max(MIN_COLUMNS, ...values.map((value) => value.toString(2).length));
  const powers = Array.from({ length: width }, (_, i) => width - 1 - i);
  const isWide = width > MAX_COLUMNS_BESIDE_SIZES;
  const valuesDifferFromSizes = heaps.some(({ size, value }) => size !== value);

  /** @type {(size: string, value: string) => string[]} */
  function decimalColumns(size, value) {
    if (isWide) return [];
    return valuesDifferFromSizes ? [size, value] : [value];
  }
  /** @type {(number: bigint, power: number) => bigint} */
  const digitOf = (number, power) => (number >> BigInt(power)) & 1n;
  /** @type {(name: string, size: string, value: bigint) => HTMLElement} */
  const makeRow = (name, size, value) => makeElement("tr", {},
    makeElement("th", { scope: "row" }, name),
    ...decimalColumns(size, String(value)).map((text) => makeElement("td", {}, text)),
    ...powers.map((power, i) => makeElement("td", { class: `${digitOf(sum, power) ? "odd" : ""} ${i === 0 ? "first-digit" : ""}` }, String(digitOf(value, power)))));

  const headings = ["Heap", ...decimalColumns("Size", valuesDifferFromSizes ? "Counts as" : "Size")];
  return makeElement("table", { class: isWide ? "wide" : "" },
    makeElement("thead", {}, makeElement("tr", {},
      ...headings.map((text) => makeElement("th", { scope: "col" }, text)),
      ...powers.map((power) => columnHeading(power, isWide)))),
    makeElement("tbody", {}, ...heaps.map(({ label, size }, i) => makeRow(label, size, values[i]))),
    makeElement("tfoot", {}, makeRow("Nim-sum", "", sum)));
}

/** @param {View} view */
const hasValues = ({ heaps }) => heaps.every(({ value }) => value !== null);

/** Shows the heaps in binary, if they have values. A wide table is scrolled to its highest odd column,
 * which is the one that decides the move. @param {View} view */
export function showBinaryTable(view) {
  const frame = byId("learn-table");
  frame.hidden = !hasValues(view);
  frame.replaceChildren(binaryTable(view.heaps));
  const column = frame.querySelector(".wide .odd");
  if (column) frame.scrollLeft += column.getBoundingClientRect().left - frame.getBoundingClientRect().left - frame.clientWidth / 2;
}

/** Explains a solved misère position whose heaps have no values, without the algebra that the engine uses.
 * @param {View} view */
function explainMisereInWords({ outcome, best, bestInWords }) {
  const lead = "When the last move loses, this game has no table of values to add up.";
  if (outcome === "win") return `${lead} One way to win is to ${bestInWords} (${best}): every reply to that can be answered until the opponent has to move last.`;
  return `${lead} Every move from here leaves the opponent a winning reply. Pick a move on the board to see the reply.`;
}

/** Explains a position: either the current one, or the one after the move being previewed.
 * @type {(view: View, verdict: string) => void} */
export function showExplanation(view, verdict) {
  // Where the engine argues from a misère quotient, or says only that it searched, a beginner needs more.
  const needsPlainWords = view.game.misere && view.outcome !== "unknown" && /quotient|Nim-values/.test(view.why);
  byId("learn-verdict").textContent = verdict;
  byId("learn-why").textContent = needsPlainWords ? explainMisereInWords(view) : view.why;
  byId("learn-proof").hidden = !needsPlainWords;
  byId("learn-proof-text").textContent = needsPlainWords ? view.why : "";
  showBinaryTable(view);
}

/** Lists the winning moves of the position on the board, whichever position is being explained.
 * @type {(view: View, board: Board) => void} */
export function showWinningMoves(view, board) {
  const moves = winningMoves(view);
  const buttons = moves.slice(0, MAX_LISTED_MOVES).map((move) => {
    const button = makeElement("button", {}, move);
    button.addEventListener("click", () => board.select(move));
    return button;
  });
  const rest = moves.length > MAX_LISTED_MOVES ? ["and more"] : [];
  byId("learn-moves").replaceChildren(...(moves.length ? ["Winning moves on the board ★", ...buttons, ...rest] : []));
}
