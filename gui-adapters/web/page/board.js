// Shows the heaps, and lets the player pick matches by mouse, touch, keyboard or typing.
import { byId, field, makeElement } from "./dom.js";
import { drawPosition, markPicked, markWinning, matchesOf } from "./drawing.js";
import { picksAfterArrowKey, picksAfterPointing, picksToMove, moveToPicks } from "./picks.js";
/** @import {Heap, View} from "./types.js" */

export class Board {
  /** @type {View | undefined} */
  #view;
  /** Whether a person may move now. */
  #interactive = false;
  #root = byId("board");
  /** The Move field holds the selection, however it was made. */
  #move = field("move");
  /** The index of the heap that has the keyboard's focus, or -1. */
  #focused = -1;

  /** The listener's `play` is called to make a move, `preview` whenever the highlighted move changes,
   * and `picked` when a click or a tap selects a move that still has to be confirmed.
   * @param {Record<"play" | "preview" | "picked", (move: string) => void>} listener */
  constructor(listener) {
    this.listener = listener;
    // A click must not take the focus, or the arrow keys would stop stepping through the game.
    this.#root.addEventListener("mousedown", (event) => this.#matchAt(event) && event.preventDefault());
    this.#root.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.#onHover(event));
    this.#root.addEventListener("pointerleave", () => this.preview(this.#move.value));
    this.#root.addEventListener("pointerup", (event) => event.button === 0 && this.#onPointerUp(event));
    this.#root.addEventListener("keydown", (event) => this.#onKeyDown(event));
    this.#move.addEventListener("input", () => this.preview(this.#move.value));
    byId("move-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#interactive) listener.play(this.#move.value);
    });
  }

  /** Draws the position, and marks where each of the `winning` moves begins.
   * @type {(view: View, interactive: boolean, winning: string[]) => void} */
  show(view, interactive, winning) {
    const rows = [...this.#root.children];
    const active = rows.findIndex((row) => row.contains(document.activeElement));
    if (active >= 0 || document.activeElement !== document.body) this.#focused = active;
    const old = this.#view;
    const advanced = old?.game.position === view.game.position && old.game.ply + 1 === view.game.ply;
    if (old !== view) this.#move.value = "";
    [this.#view, this.#interactive] = [view, interactive];
    this.#root.classList.toggle("live", interactive);
    drawPosition(this.#root, { rules: view.game.rules, heaps: view.heaps }, {
      fading: advanced,
      drawLarge: ({ label, size }) => this.#largeHeapForm(label, size),
    });
    view.heaps.forEach((heap, i) => heap.drawn && this.#setPickable(this.#root.children[i], heap));
    for (const move of winning) markWinning(this.#root, moveToPicks(move, view.heaps));
    if (interactive && this.#focused >= 0) this.#focusNextHeap(this.#focused - 1, 1);
    this.preview(this.#move.value);
  }

  /** Keeps the next position from taking the focus, so that the arrow keys go on stepping through the game. */
  releaseFocus() {
    this.#focused = -1;
  }

  /** Makes this the selected move, which Play will make. @param {string} move */
  select(move) {
    this.#move.value = move;
    this.preview(move);
  }

  /** Highlights the matches that a move would take, without selecting it. @param {string} move */
  preview(move) {
    if (!this.#view) return;
    const picks = this.#interactive ? moveToPicks(move, this.#view.heaps) : [];
    markPicked(this.#root, picks);
    this.#view.heaps.forEach(({ size }, heap) => {
      const { from = -1, count = 0 } = picks.find((pick) => pick.heap === heap) ?? {};
      const row = this.#root.children[heap];
      if (row.getAttribute("role") !== "spinbutton") return;
      row.setAttribute("aria-valuenow", String(count));
      row.setAttribute("aria-valuetext", from < 0 ? "none picked" : `take ${count} of ${size}, after the first ${from}`);
    });
    this.listener.preview(this.#interactive ? move.replace(/\s/g, "") : "");
  }

  /** @param {number} heap */
  #matches = (heap) => matchesOf(this.#root, heap);

  /** @type {(row: Element, heap: Heap) => void} */
  #setPickable(row, { size }) {
    if (this.#interactive && size !== "0") {
      row.setAttribute("role", "spinbutton");
      row.setAttribute("tabindex", "0");
    } else for (const name of ["tabindex", "aria-valuenow", "aria-valuetext"]) row.removeAttribute(name);
  }

  /** A heap that is too large to draw is shown as its size and a form for typing an amount.
   * @type {(label: string, size: string) => HTMLElement} */
  #largeHeapForm(label, size) {
    const style = this.#view?.style;
    const amount = makeElement("input", { inputmode: "numeric", placeholder: "take", "aria-label": `Take from heap ${label}, ${size} left` });
    const part = makeElement("input", { inputmode: "numeric", placeholder: "split off", "aria-label": `Split off heap ${label}` });
    const fields = style === "cut" ? [part] : style === "split" ? [amount, part] : [amount];
    const go = makeElement("button", {}, style === "cut" ? "Split" : "Take");
    const form = makeElement("form", { class: "large" }, makeElement("strong", {}, size), ...fields, go);
    amount.disabled = part.disabled = go.disabled = !this.#interactive;
    form.addEventListener("input", () => {
      const takes = style === "several" ? (this.#move.value.match(/[a-z]+\d+/g) ?? []) : [];
      const others = takes.filter((take) => take.replace(/\d+/, "") !== label).join("");
      const split = part.value ? label + part.value : "";
      this.select(others + (amount.value || split ? label + (amount.value || "0") + split : ""));
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      form.dispatchEvent(new Event("input"));
      this.listener.play(this.#move.value);
    });
    return form;
  }

  /** The indexes of the heap and the match under the pointer, if it can be picked. @param {Event} event */
  #matchAt(event) {
    const match = /** @type {Element} */ (event.target).closest(".match");
    const heap = [...this.#root.children].findIndex((row) => row.contains(match));
    return match && this.#interactive ? { heap, match: this.#matches(heap).indexOf(match) } : undefined;
  }

  /** @type {(at: {heap: number, match: number}, view: View) => string} */
  #pointedMove({ heap, match }, { heaps, style }) {
    return picksToMove(picksAfterPointing(moveToPicks(this.#move.value, heaps), style, heap, match, Number(heaps[heap].size)), heaps);
  }

  /** @param {PointerEvent} event */
  #onHover(event) {
    const [at, view] = [this.#matchAt(event), this.#view];
    if (!at || !view) return this.preview(this.#move.value);
    const { size, takes } = view.heaps[at.heap];
    const pickedAlready = view.style !== "take" && this.#matches(at.heap)[at.match].matches(".picked, .cutting") && this.#move.value;
    const illegal = view.style === "take" && !takes.includes(Number(size) - at.match);
    this.preview(illegal || pickedAlready ? this.#move.value : this.#pointedMove(at, view));
  }

  /** @param {PointerEvent} event */
  #onPointerUp(event) {
    const [at, view] = [this.#matchAt(event), this.#view];
    if (!at || !view) return;
    const move = this.#pointedMove(at, view);
    this.#focused = -1;
    if (event.pointerType === "mouse" && ["take", "cut"].includes(view.style) && move) this.listener.play(move);
    else {
      this.select(move);
      this.listener.picked(move);
    }
  }

  /** Focuses the next heap that can be picked from. @type {(from: number, step: number) => void} */
  #focusNextHeap(from, step) {
    const rows = [...this.#root.children];
    for (let i = 1; i <= rows.length; i++) {
      const row = rows[(from + step * i + 2 * rows.length) % rows.length];
      const target = row.hasAttribute("tabindex") ? row : row.querySelector("input");
      if (target instanceof HTMLElement) return target.focus();
    }
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const heap = [...this.#root.children].indexOf(/** @type {Element} */ (event.target));
    if (heap < 0 || !this.#view || event.altKey || event.ctrlKey || event.metaKey) return;
    const { heaps, style } = this.#view;
    const step = { ArrowLeft: 1, ArrowRight: -1 }[event.key];
    const picks = moveToPicks(this.#move.value, heaps);
    if (step) this.select(picksToMove(picksAfterArrowKey(picks, style, heap, Number(heaps[heap].size), step, event.shiftKey), heaps));
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") this.#focusNextHeap(heap, event.key === "ArrowUp" ? -1 : 1);
    else if (event.key === "Enter" || event.key === " ") this.listener.play(this.#move.value);
    else if (event.key === "Escape") this.select("");
    else return;
    event.preventDefault();
  }
}
