// The move that the player is putting together in one position. It holds only picks that the server has
// called legal, apart from what is typed. Nothing here touches the page.
import { canSplit, moveToPicks } from "../common/layout.js";
import { legalPicks, picksToMove, resizePick, runAfterClick, slidePick } from "./picks.js";
/** @import {Pick} from "../common/layout.js" */
/** @import {Heap} from "../session/types.js" */

export class Selection {
  /** @type {Pick[]} */
  picks = [];
  /** In a move on several heaps, the amounts of each heap that go with the picks in the others, once the
   * server has listed them. @type {number[][] | undefined} */
  combinations;
  /** The object that was clicked last, from which the next click may stretch a run.
   * @type {{heap: number, index: number} | undefined} */
  #anchor;

  /** @param {Heap[]} heaps */
  constructor(heaps) {
    this.heaps = heaps;
  }

  get move() {
    return picksToMove(this.picks, this.heaps);
  }

  /** Whether the pick is at the left end of its row, which the text of the move does not tell. */
  get isAtLeftEnd() {
    return this.picks.some(({ heap, from }) => from === 0 && canSplit(this.heaps[heap]));
  }

  /** @type {(picks: Pick[], anchor?: {heap: number, index: number}) => void} */
  set(picks, anchor) {
    this.picks = picks;
    this.#anchor = anchor;
    this.combinations = undefined;
  }

  /** @param {string} move */
  setMove(move) {
    this.set(moveToPicks(move, this.heaps));
  }

  /** The legal picks in a heap that keep the picks in the other heaps, if the rules allow that at all.
   * @param {number} heap */
  offered(heap) {
    return legalPicks(this.heaps, heap, this.#combinationsIn(heap));
  }

  /** In a sum, a pick in another game never joins the picks so far, but begins a new move. @param {number} heap */
  #combinationsIn(heap) {
    const isSameGame = this.picks.every((pick) => this.heaps[pick.heap].game?.number === this.heaps[heap].game?.number);
    return isSameGame ? this.combinations?.[heap] : undefined;
  }

  /** @param {number} heap */
  #pickIn = (heap) => this.picks.find((pick) => pick.heap === heap);

  /** The picks that stay when the pick in this heap changes. @param {number} heap */
  #keptWith = (heap) => (this.#combinationsIn(heap) ? this.picks.filter((pick) => pick.heap !== heap) : []);

  /** The picks after a click on an object, or undefined if no legal move takes it in that way.
   * @type {(heap: number, index: number) => Pick[] | undefined} */
  afterClick(heap, index) {
    const old = this.#pickIn(heap);
    const { style } = this.heaps[heap];
    if (style === "split") {
      const anchor = this.#anchor?.heap === heap ? this.#anchor.index : undefined;
      const run = runAfterClick(this.offered(heap), index, old, anchor);
      if (run) return [run];
      return anchor === index ? [] : undefined;
    }
    if (style === "several" && old?.from === index) return this.#keptWith(heap);
    const combined = this.offered(heap).find(({ from }) => from === index);
    if (combined) return [...this.#keptWith(heap), combined];
    // A pick that does not go with the others begins a new move.
    const alone = legalPicks(this.heaps, heap).find(({ from }) => from === index);
    return alone && [alone];
  }

  /** The picks after an arrow key, whose `step` is 1 for left and -1 for right. It lengthens or shortens
   * the run, or with `slide` moves it along its row.
   * @type {(heap: number, step: number, slide: boolean) => Pick[]} */
  afterArrowKey(heap, step, slide) {
    const { style } = this.heaps[heap];
    const change = style === "cut" || (style === "split" && slide) ? slidePick : resizePick;
    const combines = this.offered(heap).length > 0;
    const pick = change(combines ? this.offered(heap) : legalPicks(this.heaps, heap), this.#pickIn(heap), step);
    if (!pick) return this.picks.filter((other) => other.heap !== heap);
    return [...(combines ? this.#keptWith(heap) : []), pick];
  }
}
