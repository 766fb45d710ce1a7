// Drops the clicks that the user cannot have meant. The page changes under the pointer, so the second
// half of a double click may land on a match or a button that was not there for the first. A drag
// that merely ends on a match is no click either.
import { byId } from "../common/dom.js";

const MAX_CLICK_TRAVEL_PIXELS = 8;

/** @param {Event} event */
const targetOf = (event) => /** @type {Element} */ (event.target);

/** `currentPosition` returns a value that changes as soon as a move is made or another position is asked for.
 * @param {() => unknown} currentPosition */
export function dropStrayClicks(currentPosition) {
  /** @type {{event: PointerEvent, position: unknown} | undefined} */
  let press;
  /** @type {{button: Element?, position: unknown} | undefined} */
  let firstClick;
  let isStray = false;

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    press = { event, position: currentPosition() };
    isStray = false;
  }

  /** Only mouse events count the clicks in a row, as their `detail`. @param {MouseEvent} event */
  function onMouseDown(event) {
    const button = targetOf(event).closest("button");
    if (event.detail <= 1 || !firstClick) firstClick = { button, position: currentPosition() };
    // One button, such as Step forward, may well be pressed several times.
    else if (button || firstClick.button) isStray = button !== firstClick.button;
    else isStray = firstClick.position !== currentPosition();
  }

  /** @param {PointerEvent} event */
  function onPointerUp(event) {
    if (!byId("board").contains(targetOf(event)) || !press) return;
    const travel = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    const isDrag = travel > MAX_CLICK_TRAVEL_PIXELS && targetOf(event).closest("svg") !== (targetOf(press.event).closest("svg") ?? undefined);
    isStray ||= isDrag || press.position !== currentPosition();
    if (isStray) event.stopPropagation();
  }

  /** A click that the keyboard has made has no `detail`. @param {MouseEvent} event */
  function onClick(event) {
    if (!isStray || event.detail === 0) return;
    event.stopPropagation();
    event.preventDefault();
  }

  // These listen in the capturing phase, and so come before the page's other listeners.
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("pointerup", onPointerUp, true);
  addEventListener("click", onClick, true);
}
