// Makes the page show a state. Nothing here changes the state.
import { byId, field, setEnabled } from "./dom.js";
import { showWinningMoves, winningMoves } from "./learn.js";
import { showMessage } from "./notices.js";
import { canPersonMove, canPlayOn, hasGame, hasPerson, moveCount, nearestPersonPly, retryPly } from "./state.js";
import { showStrip } from "./strip.js";
import { describeTurn, statusOf } from "./wording.js";
/** @import {Board} from "./board.js" */
/** @import {ShownState} from "./state.js" */

/** Grades are hidden during ordinary play, where they would give the game away. @param {ShownState} state */
const showsGrades = ({ session, view }) => session.learn || session.record !== null || view.finished;

/** @param {ShownState} state */
function renderButtons(state) {
  const { mode, session, view } = state;
  byId("learn-toggle").setAttribute("aria-pressed", String(session.learn));
  byId("move-form").hidden = view.over || !hasPerson(session);
  byId("again").hidden = !view.over || session.record !== null;
  byId("pause").hidden = mode !== "waiting" || hasPerson(session);
  byId("play-on").hidden = !canPlayOn(state);
  byId("retry").hidden = !showsGrades(state) || retryPly(state) < 0;
  byId("leave-variation").hidden = mode !== "exploring";
  setEnabled("confirm", canPersonMove(state));
  setEnabled("hint", canPersonMove(state));
  setEnabled("undo", nearestPersonPly(state, -1) !== undefined);
  setEnabled("redo", nearestPersonPly(state, 1) !== undefined);
  setEnabled("back", hasGame(state) && view.game.ply > 0);
  setEnabled("forward", hasGame(state) && view.game.ply < moveCount(view.game));
}

/** Says what has just happened. @type {(state: ShownState, names: string[]) => void} */
export function announcePosition(state, names) {
  showMessage(describeTurn(state.view, names, canPersonMove(state)));
}

/** `goTo` is called with the ply of a move that is clicked.
 * @type {(state: ShownState, names: string[], board: Board, goTo: (ply: number) => void) => void} */
export function render(state, names, board, goTo) {
  const { mode, session, view } = state;
  document.body.dataset.mode = mode;
  byId("status").textContent = statusOf(view, names, mode === "waiting");
  byId("rules").textContent = view.description;
  field("move").placeholder = view.style === "cut" ? "a0a1" : `a${view.heaps[0].takes[0] ?? 1}`;
  byId("learn").hidden = !session.learn;
  renderButtons(state);
  board.show(view, canPersonMove(state), session.learn ? winningMoves(view) : []);
  showWinningMoves(view, board);
  showStrip(view, names, showsGrades(state), goTo);
}
