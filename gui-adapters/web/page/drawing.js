// Draws a position from plain data. Both this page and the site of `bouton-match -html` draw with it,
// so it knows nothing of the server, the state of a page or which moves are legal. The site joins it
// to its own scripts, and it must therefore import nothing but dom.js.
import { makeElement, makeShape } from "./dom.js";
/** @import {Pick} from "./picks.js" */

/**
 * @typedef {{label: string, size: string, drawn: boolean}} DrawnHeap A heap that is not `drawn` has
 *   too many matches to show.
 * @typedef {{rules: string, heaps: DrawnHeap[]}} DrawnPosition
 */

const makeMatch = () => makeShape("svg", { class: "match", viewBox: "0 0 24 72", "aria-hidden": "true" },
  makeShape("g", {},
    makeShape("rect", { class: "stick", x: "9", y: "14", width: "6", height: "48", rx: "2" }),
    makeShape("ellipse", { class: "head", cx: "12", cy: "11", rx: "5.5", ry: "8" })),
  makeShape("path", { class: "mark", d: "M12 64l5 8H7z" }),
  makeShape("path", { class: "cut", d: "M1 0v72" }));

/** @param {DrawnHeap} heap */
const sizeAsText = ({ size }) => makeElement("span", { class: "large" }, makeElement("strong", {}, size));

/** @type {(heap: DrawnHeap, drawLarge: (heap: DrawnHeap) => Element) => Element} */
function makeRow(heap, drawLarge) {
  const rest = heap.drawn ? [makeElement("span", { class: "matches" }), makeElement("span", { class: "size" })] : [drawLarge(heap)];
  return makeElement("div", { class: "heap" }, makeElement("span", { class: "label" }, heap.label), ...rest);
}

/** @type {(row: Element, heap: DrawnHeap, fading: boolean) => void} */
function fillRow(row, { label, size }, fading) {
  const [, matches, count] = row.children;
  [...matches.children].forEach((match, i) => {
    if (match.classList.contains("gone") || (i >= Number(size) && !fading)) match.remove();
    else match.classList.toggle("gone", i >= Number(size));
    match.classList.toggle("winning", false);
  });
  while (matches.children.length < Number(size)) matches.append(makeMatch());
  count.textContent = size;
  row.classList.toggle("empty", matches.children.length === 0);
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", `Heap ${label}, ${size} left`);
}

/** Gives `board` one child for each heap. What it holds already is changed in place, because drawing
 * hundreds of matches anew would make a click feel slow. With `fading`, the matches just taken stay
 * to fade away. `drawLarge` makes what stands for a heap that is not drawn.
 * @type {(board: HTMLElement, position: DrawnPosition, options?: {fading?: boolean, drawLarge?: (heap: DrawnHeap) => Element}) => void} */
export function drawPosition(board, { rules, heaps }, { fading = false, drawLarge = sizeAsText } = {}) {
  const rows = [...board.children];
  board.dataset.rules = rules;
  heaps.forEach((heap, i) => {
    const row = heap.drawn && rows[i]?.querySelector(".matches") ? rows[i] : makeRow(heap, drawLarge);
    if (heap.drawn) fillRow(row, heap, fading);
    if (!rows[i]) board.append(row);
    else if (row !== rows[i]) rows[i].replaceWith(row);
  });
  for (const row of rows.slice(heaps.length)) row.remove();
}

/** @type {(board: Element, heap: number) => Element[]} */
export const matchesOf = (board, heap) => [...board.children[heap].querySelectorAll(".match:not(.gone)")];

/** Highlights what one move takes, or where it splits, in place of any earlier move.
 * @type {(board: Element, picks: Pick[]) => void} */
export function markPicked(board, picks) {
  for (let heap = 0; heap < board.children.length; heap++) {
    const { from = -1, count = 0 } = picks.find((pick) => pick.heap === heap) ?? {};
    matchesOf(board, heap).forEach((match, i) => {
      match.classList.toggle("picked", i >= from && i < from + count);
      match.classList.toggle("cutting", count === 0 && i === from);
    });
  }
}

/** Marks where a winning move begins, until the next position is drawn.
 * @type {(board: Element, picks: Pick[]) => void} */
export function markWinning(board, picks) {
  for (const { heap, from } of picks) matchesOf(board, heap)[from]?.classList.add("winning");
}
