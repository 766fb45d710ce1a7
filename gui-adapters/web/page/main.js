// The page's entry point. It holds the state, asks the server for a view of the game whenever the state
// changes, renders that view, and asks the engines for their moves.
import { readAddress, writeAddress } from "./address.js";
import { ServerUnavailableError, post, messageOf } from "./api.js";
import { Board } from "./board.js";
import { byId, setEnabled, field, onPress, toSentence, splitWords } from "./dom.js";
import { showExplanation, showWinningMoves, winningMoves } from "./learn.js";
import { listenToLibrary, saveGame } from "./library.js";
import { addToLog, clearAlert, showAlert, showMessage } from "./notices.js";
import { listenToSetup, openSetup } from "./setup.js";
import { showStrip } from "./strip.js";
import { describeTurn, hintFor, namesOf, statusOf, verdictOf } from "./wording.js";
/** @import {Game, Setup, State, View} from "./types.js" */

const HEARTBEAT_MS = 3000;

/** @type {Setup} */
let setup;
/** @type {State} */
let state;
/** @type {View} */
let view;
/** Counts the calls of load(). A reply that was requested in an earlier generation is ignored. */
let generation = 0;
let [thinking, paused, loading, serverUnavailable] = [false, false, false, false];
/** The move that the Learn panel is explaining, or "" for the current position. */
let previewed = "";

const playerNames = () => namesOf(state.players, setup);
const moveCount = () => splitWords(state.game.moves).length;
/** @param {number} ply */
const isHumanAt = (ply) => state.players[view.plies[ply].side].engine === null;
const hasHuman = () => state.players.some(({ engine }) => engine === null);
const canHumanMove = () => !view.over && isHumanAt(view.game.ply);
const firstMistake = () => view.plies.findIndex(({ mistake }, ply) => mistake && (isHumanAt(ply) || !hasHuman()));

/** The nearest earlier (-1) or later (1) ply at which a person moves, or else the end of the game.
 * @param {number} step */
function nearestHumanPly(step) {
  let ply = state.game.ply + step;
  while (ply >= 0 && ply < moveCount() && hasHuman() && !isHumanAt(ply)) ply += step;
  return ply >= 0 && ply <= moveCount() ? ply : undefined;
}

/** @param {unknown} error */
function showError(error) {
  if (!(error instanceof ServerUnavailableError)) return showMessage(toSentence(messageOf(error)), true);
  serverUnavailable = true;
  showAlert(toSentence(messageOf(error)), "Try again", () => (view ? load(state.game) : location.reload()));
}

function render() {
  const { game, over } = view;
  const humanToMove = canHumanMove();
  const graded = state.learn || state.players.some(({ name }) => name) || view.finished;
  byId("status").textContent = statusOf(view, playerNames(), thinking);
  field("move").placeholder = view.style === "cut" ? "a0a1" : `a${view.heaps[0].takes[0] ?? 1}`;
  byId("rules").textContent = view.description;
  byId("learn").hidden = !state.learn;
  byId("learn-toggle").setAttribute("aria-pressed", String(state.learn));
  byId("move-form").hidden = over || !hasHuman();
  byId("again").hidden = !over;
  byId("pause").hidden = over || humanToMove || (hasHuman() && thinking);
  byId("pause").textContent = thinking ? "Pause" : "Play on from here";
  byId("retry").hidden = !graded || firstMistake() < 0;
  setEnabled("confirm", humanToMove);
  setEnabled("hint", humanToMove);
  setEnabled("undo", nearestHumanPly(-1) !== undefined);
  setEnabled("redo", nearestHumanPly(1) !== undefined);
  setEnabled("back", game.ply > 0);
  setEnabled("forward", game.ply < moveCount());
  previewed = " "; // This equals no move, so the Learn panel will be drawn again.
  board.show(view, humanToMove, state.learn ? winningMoves(view) : []);
  showWinningMoves(view, board);
  showStrip(view, playerNames(), graded, goTo);
  writeAddress(state);
}

/** @param {string} move */
async function preview(move) {
  if (!state.learn || move === previewed) return;
  previewed = move;
  const shown = view;
  const after = move ? await post("view", { ...view.game, play: move }).catch(() => {}) : undefined;
  if (previewed !== move || view !== shown) return;
  showExplanation(after ?? view, `${after ? `After ${move},` : "Now"} ${verdictOf(after ?? view, playerNames())}`);
}

async function letEngineMove() {
  const requestGeneration = generation;
  const side = view.plies[view.game.ply].side;
  const minimumDelay = new Promise((resolve) => setTimeout(resolve, state.pace));
  try {
    const { move, fault, log } = await post("move", { ...state.game, ...state.players[side] });
    addToLog(side, log);
    setup = await post("setup");
    await minimumDelay;
    if (requestGeneration !== generation) return;
    if (!move) throw new Error(`${playerNames()[side]} ${fault ?? "was stopped"}`);
    thinking = false;
    await load(state.game, move);
  } catch (error) {
    if (requestGeneration !== generation) return;
    thinking = false;
    render();
    byId("pause").hidden = true;
    if (error instanceof ServerUnavailableError) showError(error);
    else showAlert(`${messageOf(error)}. The game is intact.`, "Restart the engine", () => load(state.game));
  }
}

/** Makes `game` the current one, after playing the move `play` if it is given, and renders it.
 * Resolves to false if the server refused it, or if a later call overtook this one.
 * @type {(game: Game, play?: string) => Promise<boolean>} */
async function load(game, play) {
  const requestGeneration = ++generation;
  loading = true;
  try {
    if (thinking) await post("stop");
    thinking = false;
    const fresh = await post("view", { ...game, play });
    if (requestGeneration !== generation) return false;
    view = fresh;
    state.game = { ...view.game };
    thinking = !view.over && !canHumanMove() && !paused && view.game.ply === moveCount();
    serverUnavailable = false;
    clearAlert();
    showMessage(describeTurn(view, playerNames(), canHumanMove()));
    render();
    if (thinking) letEngineMove();
    return true;
  } catch (error) {
    if (requestGeneration === generation) showError(error);
    return false;
  } finally {
    if (requestGeneration === generation) loading = false;
  }
}

/** @param {number | undefined} ply */
function goTo(ply) {
  if (ply === undefined || ply < 0 || ply > moveCount() || ply === state.game.ply) return;
  state.game.ply = ply;
  load(state.game);
}

/** @param {Partial<State>} changes */
function startGame(changes) {
  state = { ...state, ...changes };
  paused = false;
  return load(state.game);
}

/** The current game without the moves after a ply. @param {number} ply */
const gameTruncatedAt = (ply) => ({ ...state.game, moves: splitWords(state.game.moves).slice(0, ply).join(" "), ply });

function retryFromMistake() {
  const ply = firstMistake();
  const side = view.plies[ply].side;
  const players = state.players.map((player) => ({ ...player, name: "" }));
  if (state.players.some(({ name }) => name)) players[1 - side].engine = 0;
  players[side].engine = null;
  startGame({ players, game: { ...state.game, ply } });
}

/** @param {KeyboardEvent} event */
function onNavigationKey(event) {
  const target = /** @type {Element} */ (event.target);
  const targetUsesKeys = target.closest("dialog, pre, #learn-table") || (target instanceof HTMLInputElement && target.value);
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || targetUsesKeys) return;
  const ends = target.closest("select") ? {} : { Home: 0, End: moveCount() };
  const stops = { ArrowLeft: state.game.ply - 1, ArrowRight: state.game.ply + 1, ...ends };
  const ply = new Map(Object.entries(stops)).get(event.key);
  if (ply === undefined) return;
  event.preventDefault();
  board.releaseFocus();
  goTo(ply);
}

const board = new Board({
  preview,
  async picked(move) {
    const requestGeneration = generation;
    const remark = await post("view", { ...view.game, play: move }).then(
      () => `Press Play to make the move ${move}.`,
      (error) => `Not a legal move as it stands: ${messageOf(error)}.`);
    if (requestGeneration === generation && field("move").value === move) showMessage(move ? remark : "");
  },
  play(move) {
    if (!move.trim()) showMessage("Pick some matches first, or type a move like a2.", true);
    else if (!loading) load(state.game, move.trim().replace(/(?<=[a-z])\s+|\s+(?=[a-z])/gi, ""));
  },
});

function addListeners() {
  onPress("new", () => openSetup(setup, state));
  onPress("again", () => startGame({ game: gameTruncatedAt(0) }));
  onPress("undo", () => goTo(nearestHumanPly(-1)));
  onPress("redo", () => goTo(nearestHumanPly(1)));
  onPress("back", () => goTo(state.game.ply - 1));
  onPress("forward", () => goTo(state.game.ply + 1));
  onPress("retry", retryFromMistake);
  onPress("save", () => saveGame(state.game, playerNames()).catch(showError));
  onPress("pause", () => {
    paused = thinking;
    load(gameTruncatedAt(state.game.ply));
  });
  onPress("hint", () => {
    board.select(view.best);
    showMessage(hintFor(view));
  });
  onPress("learn-toggle", () => {
    state.learn = !state.learn;
    render();
  });
  addEventListener("keydown", onNavigationKey);
  addEventListener("hashchange", loadFromAddress);
  listenToSetup((changes) => {
    byId("library").hidden = true;
    startGame(changes);
  });
  listenToLibrary(async ({ game, error, white, black, forfeit }) => {
    if (!game) return showMessage(`That game cannot be shown: ${error}.`, true);
    const players = [white, black].map((name, side) => ({ engine: null, skill: setup.skill, name: name || `Player ${side + 1}` }));
    const before = state;
    if (!(await startGame({ game: { ...game, ply: 0 }, players })) && !loading) {
      const why = byId("message").textContent ?? "";
      await startGame(before);
      showMessage(why, true);
    } else if (forfeit) showMessage(`This game was forfeited: ${forfeit}.`);
  }, showError);
  setInterval(() => post("setup").then(() => serverUnavailable && load(state.game), showError), HEARTBEAT_MS);
}

async function loadFromAddress() {
  if ((await startGame(readAddress(setup))) || serverUnavailable) return;
  const why = byId("message").textContent;
  await startGame(readAddress(setup, ""));
  showMessage(`The address held no valid game. ${why}`, true);
}

try {
  setup = await post("setup");
  await loadFromAddress();
  addListeners();
} catch (error) {
  byId("status").textContent = "No game";
  showError(error);
}
