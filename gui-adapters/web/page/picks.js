// Matches picked on the table, and the move that they spell. The server says whether it is legal.
/** @import {Heap} from "./types.js" */

/**
 * `count` matches from number `from` on. With none, the row is cut before that match.
 * @typedef {{heap: number, from: number, count: number}} Pick
 */

/** @type {(picks: Pick[], heaps: Heap[]) => string} */
export function spell(picks, heaps) {
  const parts = [...picks].sort((a, b) => a.heap - b.heap).map(({ heap, from, count }) => {
    const { label, size } = heaps[heap];
    const rest = Number(size) - from - count;
    return `${label}${count}${from > 0 && rest > 0 ? label + rest : ""}`;
  });
  return parts.join("");
}

/** @type {(move: string, heaps: Heap[]) => Pick[]} */
export function unspell(move, heaps) {
  /** @type {Pick[]} */
  const picks = [];
  for (const [, label, amount] of move.toLowerCase().matchAll(/([a-z]+) *(\d+)/g)) {
    const heap = heaps.findIndex((candidate) => candidate.label === label);
    const last = picks.at(-1);
    if (last?.heap === heap) last.from -= Number(amount);
    else if (heap >= 0) picks.push({ heap, from: Number(heaps[heap].size) - Number(amount), count: Number(amount) });
  }
  return picks.filter(({ from }) => from >= 0);
}

/** What pointing at a match makes of the picks so far.
 * @type {(picks: Pick[], style: string, heap: number, match: number, size: number) => Pick[]} */
export function point(picks, style, heap, match, size) {
  const old = picks.find((pick) => pick.heap === heap);
  const toEnd = { heap, from: match, count: size - match };
  if (style === "take") return [toEnd];
  if (style === "cut") return match > 0 ? [{ heap, from: match, count: 0 }] : [];
  if (style === "several") return [...picks.filter((pick) => pick !== old), ...(old?.from === match ? [] : [toEnd])];
  if (old?.count === 1 && old.from === match) return match > 0 ? [{ ...old, count: 0 }] : [];
  if (old?.count !== 1) return [{ heap, from: match, count: 1 }];
  return [{ heap, from: Math.min(old.from, match), count: Math.abs(old.from - match) + 1 }];
}

/** What an arrow key makes of them. `step` is 1 towards the start of the row.
 * @type {(picks: Pick[], style: string, heap: number, size: number, step: number, slide: boolean) => Pick[]} */
export function nudge(picks, style, heap, size, step, slide) {
  const old = picks.find((pick) => pick.heap === heap) ?? { heap, from: size, count: 0 };
  const slides = style === "cut" || (style === "split" && slide);
  const moved = { heap, from: old.from - step, count: old.count + (slides ? 0 : step) };
  if (moved.from < 0 || moved.count < 0 || moved.from + moved.count > size) return picks;
  const others = style === "several" ? picks.filter((pick) => pick !== old) : [];
  return moved.count === 0 && moved.from % size === 0 ? others : [...others, moved];
}
