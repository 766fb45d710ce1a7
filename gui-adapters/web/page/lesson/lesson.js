// The entry point of lesson.html, which sets the steps of the lesson and then endless puzzles. The address
// says which one is on show: `#step=2`, or `#puzzle=5` with the puzzle's `position` and kind of `play`.
import { messageOf, post, token } from "../session/api.js";
import { Board } from "../board/board.js";
import { byId, field, onPress, setEnabled, toSentence } from "../common/dom.js";
import { showBinaryTable } from "../panels/learn.js";
import { LESSON, drawPuzzleHeaps, puzzleOf } from "./lesson-steps.js";
import { showMessage } from "../panels/notices.js";
import { dropStrayClicks } from "../board/stray-clicks.js";
import { hintFor } from "../panels/wording.js";
/** @import {Exercise} from "./lesson-steps.js" */
/** @import {View} from "../session/types.js" */

/** The kinds of play that puzzles come in. @type {Map<string, {misere?: boolean, maxTake?: number}>} */
const PLAYS = new Map([["normal", {}], ["misere", { misere: true }], ["cap", { maxTake: 3 }]]);
const MAX_NUMBER = 1e9;

/**
 * @typedef {{isPuzzle: boolean, number: number, play: string}} Stage The number counts from 1.
 * @typedef {{stage: Stage, exercise: Exercise, view: View, solved: boolean, showsTable: boolean}} Progress
 */

/** @type {Progress | undefined} */
let progress;
/** The move whose result the table shows, or "" for the position on the board. */
let previewed = "";

const board = new Board({ play: (move) => reportFailure(tryMove(move)), preview, say: showMessage });

/** @param {Promise<void>} action */
const reportFailure = (action) => action.catch((error) => showMessage(toSentence(messageOf(error)), true));

/** @type {(view: View, move: string) => Promise<View>} */
const viewAfter = (view, move) => post("view", { ...view.game, play: move });

/** @param {Progress} next */
function show(next) {
  progress = next;
  const { stage, exercise, view, solved, showsTable } = next;
  byId("progress").textContent = stage.isPuzzle ? "Puzzles" : `Lesson, step ${stage.number} of ${LESSON.length}`;
  byId("status").textContent = exercise.title;
  byId("task").textContent = exercise.text;
  byId("rules").textContent = view.description;
  byId("learn").hidden = !showsTable;
  byId("move-form").hidden = solved;
  byId("puzzle-kind").hidden = !stage.isPuzzle;
  field("play").value = stage.play;
  byId("next").textContent = solved ? "Next" : "Skip";
  byId("next").classList.toggle("primary", solved);
  setEnabled("hint", !solved);
  setEnabled("previous", stage.isPuzzle || stage.number > 1);
  previewed = "";
  showTable(view, "");
  board.show(view, !solved, []);
  if (solved) byId("next").focus();
}

/** @type {(view: View, move: string) => void} */
function showTable(view, move) {
  byId("learn-title").textContent = move ? `After ${move}, in binary` : "The heaps in binary";
  showBinaryTable(view);
}

/** @param {string} move */
async function preview(move) {
  const shown = progress;
  if (!shown?.showsTable || move === previewed) return;
  previewed = move;
  // A half-typed move is refused, and then the table shows the position on the board.
  const after = move ? await viewAfter(shown.view, move).catch(() => undefined) : undefined;
  if (progress === shown && previewed === move) showTable(after ?? shown.view, after ? move : "");
}

/** Says what is wrong with a move that led to this view. @type {(move: string, after: View) => string} */
function refute(move, { outcome, over, best, bestInWords }) {
  if (outcome === "unknown") return `Bouton cannot tell whether ${move} wins. Try another move.`;
  if (over) return `Not ${move}: it takes the last match, which loses. Try again.`;
  return `Not ${move}: Bouton would ${bestInWords} (${best}), and win. Try again.`;
}

/** A move that does not win is not made, so that the player can try again. @param {string} typed */
async function tryMove(typed) {
  const shown = progress;
  const move = typed.replace(/\s/g, "");
  if (!shown || shown.solved) return;
  if (!move) return showMessage("Pick some matches first, or type a move like a2.", true);
  const after = await viewAfter(shown.view, move);
  const wins = after.outcome === "loss";
  const view = wins && shown.exercise.playOut && !after.over ? await viewAfter(after, after.best) : after;
  if (progress !== shown) return;
  if (!wins) {
    board.select("");
    return showMessage(refute(move, after), true);
  }
  const solved = view.over || !shown.exercise.playOut;
  show({ ...shown, view, solved, showsTable: shown.showsTable || (solved && shown.stage.isPuzzle) });
  if (!solved) showMessage(`Good. Bouton played ${after.best}: ${view.lastInWords}. Your move.`);
  else showMessage(`${view.over ? "You win" : `Right: ${after.lastInWords} (${move})`}. ${shown.exercise.moral}`);
}

/** In a puzzle the first hint is the table, and only the second gives the move away. */
function showHint() {
  if (!progress) return;
  if (progress.stage.isPuzzle && !progress.showsTable) {
    show({ ...progress, showsTable: true });
    showMessage("The table marks the columns with an odd number of ones. Press Hint again for the move.");
  } else {
    board.select(progress.view.best);
    showMessage(hintFor(progress.view));
  }
}

/** Uses `position` if it makes a puzzle, and otherwise draws heaps until the engine proves them won.
 * @type {(stage: Stage, position: string?) => Promise<{exercise: Exercise, view: View}>} */
async function findPuzzle({ number, play }, position) {
  const rules = PLAYS.get(play);
  /** @type {View | undefined} */
  let view = position ? await post("view", { ...rules, position }).catch(() => undefined) : undefined;
  while (view?.outcome !== "win" || view.over) view = await post("view", { ...rules, position: drawPuzzleHeaps(number, Math.random) });
  return { exercise: puzzleOf(number, view.game), view };
}

/** @type {(stage: Stage) => string} */
const addressOf = ({ isPuzzle, number, play }) => (isPuzzle ? `#puzzle=${number}&play=${play}` : `#step=${number}`);

async function loadFromAddress() {
  const { hash } = location;
  const parameters = new URLSearchParams(hash.slice(1));
  const isPuzzle = parameters.has("puzzle");
  const asked = parseInt(parameters.get(isPuzzle ? "puzzle" : "step") ?? "") || 1;
  const play = parameters.get("play") ?? "";
  const stage = { isPuzzle, number: Math.max(1, Math.min(asked, isPuzzle ? MAX_NUMBER : LESSON.length)), play: PLAYS.has(play) ? play : "normal" };
  const step = LESSON[stage.number - 1];
  const { exercise, view } = isPuzzle ? await findPuzzle(stage, parameters.get("position")) : { exercise: step, view: await post("view", step.game) };
  if (location.hash !== hash) return;
  if (isPuzzle) history.replaceState(null, "", `${addressOf(stage)}&position=${view.game.position.split(" ")[0]}`);
  showMessage("");
  show({ stage, exercise, view, solved: false, showsTable: Boolean(exercise.showsTable) });
}

/** The first puzzle follows the last step of the lesson. @param {number} direction */
function advance(direction) {
  if (!progress) return;
  const stage = { ...progress.stage, number: progress.stage.number + direction };
  if (!stage.isPuzzle && stage.number > LESSON.length) Object.assign(stage, { isPuzzle: true, number: 1 });
  if (stage.number < 1) Object.assign(stage, { isPuzzle: false, number: LESSON.length });
  location.hash = addressOf(stage);
}

dropStrayClicks(() => progress);
onPress("next", () => advance(1));
onPress("previous", () => advance(-1));
onPress("hint", showHint);
byId("play").addEventListener("change", () => progress && (location.hash = addressOf({ ...progress.stage, play: field("play").value })));
// The game that the player came from is passed along, so that the link leads back to it.
const gameHash = new URLSearchParams(location.search).get("game") ?? "";
byId("to-game").setAttribute("href", `./?${new URLSearchParams({ token })}#${gameHash}`);
addEventListener("hashchange", () => reportFailure(loadFromAddress()));
await reportFailure(loadFromAddress());
