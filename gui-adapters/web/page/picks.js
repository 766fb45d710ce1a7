// Converts between the matches picked on the board and the text of a move. Nothing here knows the
// rules: the server decides whether a move is legal.
/** @import {Heap} from "./types.js" */

/**
 * A run of `count` matches in one heap, beginning at index `from`. If `count` is 0, the heap is split
 * before that match and nothing is taken.
 * @typedef {{heap: number, from: number, count: number}} Pick
 */

/** @type {(picks: Pick[], heaps: Heap[]) => string} */
export function picksToMove(picks, heaps) {
  const parts = [...picks].sort((a, b) => a.heap - b.heap).map(({ heap, from, count }) => {
    const { label, size } = heaps[heap];
    const rest = Number(size) - from - count;
    return `${label}${count}${from > 0 && rest > 0 ? label + rest : ""}`;
  });
  return parts.join("");
}

/** @type {(move: string, heaps: Heap[]) => Pick[]} */
export function moveToPicks(move, heaps) {
  /** @type {Pick[]} */
  const picks = [];
  for (const [, label, amount] of move.toLowerCase().matchAll(/([a-z]+) *(\d+)/g)) {
    const heap = heaps.findIndex((candidate) => candidate.label === label);
    const last = picks.at(-1);
    // A heap that is named twice is split: the second number is how many remain to the right.
    if (last?.heap === heap) last.from -= Number(amount);
    else if (heap >= 0) picks.push({ heap, from: Number(heaps[heap].size) - Number(amount), count: Number(amount) });
  }
  return picks.filter(({ from }) => from >= 0);
}

/** Returns the picks after the player points at one more match. `style` is the view's.
 * @type {(picks: Pick[], style: string, heap: number, match: number, size: number) => Pick[]} */
export function picksAfterPointing(picks, style, heap, match, size) {
  const old = picks.find((pick) => pick.heap === heap);
  const toEnd = { heap, from: match, count: size - match };
  if (style === "take") return [toEnd];
  if (style === "cut") return match > 0 ? [{ heap, from: match, count: 0 }] : [];
  if (style === "several") return [...picks.filter((pick) => pick !== old), ...(old?.from === match ? [] : [toEnd])];
  // The style is "split". Two matches mark the ends of a run, and one picked twice marks a split.
  if (old?.count === 1 && old.from === match) return match > 0 ? [{ ...old, count: 0 }] : [];
  if (old?.count !== 1) return [{ heap, from: match, count: 1 }];
  return [{ heap, from: Math.min(old.from, match), count: Math.abs(old.from - match) + 1 }];
}

/** Returns the picks after an arrow key. `step` is 1 for left and -1 for right. The key lengthens or
 * shortens the run, except that in games that split, `slide` moves the whole run instead.
 * @type {(picks: Pick[], style: string, heap: number, size: number, step: number, slide: boolean) => Pick[]} */
export function picksAfterArrowKey(picks, style, heap, size, step, slide) {
  const old = picks.find((pick) => pick.heap === heap) ?? { heap, from: size, count: 0 };
  const slides = style === "cut" || (style === "split" && slide);
  const moved = { heap, from: old.from - step, count: old.count + (slides ? 0 : step) };
  if (moved.from < 0 || moved.count < 0 || moved.from + moved.count > size) return picks;
  const others = style === "several" ? picks.filter((pick) => pick !== old) : [];
  return moved.count === 0 && moved.from % size === 0 ? others : [...others, moved];
}
