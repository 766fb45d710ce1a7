// What the page tells the player, apart from the game itself.
import { byId } from "./dom.js";

const MOST_LOG_LINES = 1000;
/** @type {string[]} */
let logged = [];

/** A line under the heaps. @type {(text: string, bad?: boolean) => void} */
export function tell(text, bad = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("bad", bad);
}

/** Something has broken, and a button may mend it. @type {(text: string, label: string, action: () => unknown) => void} */
export function raiseAlert(text, label, action) {
  byId("alert-text").textContent = text;
  byId("alert-action").textContent = label;
  byId("alert-action").onclick = action;
  byId("alert").hidden = false;
}

export function clearAlert() {
  byId("alert").hidden = true;
}

/** @type {(side: number, lines: string[]) => void} */
export function addToLog(side, lines) {
  logged = [...logged, ...lines.map((line) => `p${side + 1} ${line}`)].slice(-MOST_LOG_LINES);
  byId("log").textContent = logged.join("\n");
  byId("log").scrollTop = byId("log").scrollHeight;
}
