// Holds the state, asks the server what it looks like, and lets the engines take their turns.
import { readAddress, writeAddress } from "./address.js";
import { Lost, post, reason } from "./api.js";
import { Board } from "./board.js";
import { byId, enable, field, onPress, sentence, words } from "./dom.js";
import { showLesson, showWinningMoves, winningMoves } from "./learn.js";
import { listenToLibrary, saveGame } from "./library.js";
import { addToLog, clearAlert, raiseAlert, tell } from "./notices.js";
import { listenToSetup, openSetup } from "./setup.js";
import { showStrip } from "./strip.js";
import { commentOn, hintFor, namesOf, statusOf, verdictOf } from "./wording.js";
/** @import {Game, Setup, State, View} from "./types.js" */

const HEARTBEAT_MS = 3000;

/** @type {Setup} */
let setup;
/** @type {State} */
let state;
/** @type {View} */
let view;
/** Rises with every change of mind, so that answers to older questions are dropped. */
let epoch = 0;
let [thinking, paused, loading, lost] = [false, false, false, false];
let previewed = "";

const names = () => namesOf(state.players, setup);
const length = () => words(state.game.moves).length;
/** @param {number} ply */
const isPersonAt = (ply) => state.players[view.plies[ply].side].engine === null;
const hasPerson = () => state.players.some(({ engine }) => engine === null);
const isLive = () => !view.over && isPersonAt(view.game.ply);
const firstMistake = () => view.plies.findIndex(({ mistake }, ply) => mistake && (isPersonAt(ply) || !hasPerson()));

/** The nearest ply in that direction at which a person moves, or the end. @param {number} step */
function nextStop(step) {
  let ply = state.game.ply + step;
  while (ply >= 0 && ply < length() && hasPerson() && !isPersonAt(ply)) ply += step;
  return ply >= 0 && ply <= length() ? ply : undefined;
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof Lost)) return tell(sentence(reason(error)), true);
  lost = true;
  raiseAlert(sentence(reason(error)), "Try again", () => (view ? load(state.game) : location.reload()));
}

function render() {
  const { game, over } = view;
  const live = isLive();
  const graded = state.learn || state.players.some(({ name }) => name) || view.finished;
  byId("status").textContent = statusOf(view, names(), thinking);
  field("move").placeholder = view.style === "cut" ? "a0a1" : `a${view.heaps[0].takes[0] ?? 1}`;
  byId("rules").textContent = view.description;
  byId("learn").hidden = !state.learn;
  byId("learn-toggle").setAttribute("aria-pressed", String(state.learn));
  byId("move-form").hidden = over || !hasPerson();
  byId("again").hidden = !over;
  byId("pause").hidden = over || live || (hasPerson() && thinking);
  byId("pause").textContent = thinking ? "Pause" : "Play on from here";
  byId("retry").hidden = !graded || firstMistake() < 0;
  enable("confirm", live);
  enable("hint", live);
  enable("undo", nextStop(-1) !== undefined);
  enable("redo", nextStop(1) !== undefined);
  enable("back", game.ply > 0);
  enable("forward", game.ply < length());
  previewed = " ";
  board.show(view, live, state.learn ? winningMoves(view) : []);
  showWinningMoves(view, board);
  showStrip(view, names(), graded, goTo);
  writeAddress(state);
}

/** @param {string} move */
async function preview(move) {
  if (!state.learn || move === previewed) return;
  previewed = move;
  const shown = view;
  const after = move ? await post("view", { ...view.game, play: move }).catch(() => {}) : undefined;
  if (previewed !== move || view !== shown) return;
  showLesson(after ?? view, `${after ? `After ${move},` : "Now"} ${verdictOf(after ?? view, names())}`);
}

async function letEngineMove() {
  const asked = epoch;
  const side = view.plies[view.game.ply].side;
  const pause = new Promise((resolve) => setTimeout(resolve, state.pace));
  try {
    const { move, fault, log } = await post("move", { ...state.game, ...state.players[side] });
    addToLog(side, log);
    setup = await post("setup");
    await pause;
    if (asked !== epoch) return;
    if (!move) throw new Error(`${names()[side]} ${fault ?? "was stopped"}`);
    thinking = false;
    await load(state.game, move);
  } catch (error) {
    if (asked !== epoch) return;
    thinking = false;
    render();
    byId("pause").hidden = true;
    if (error instanceof Lost) complain(error);
    else raiseAlert(`${reason(error)}. The game is intact.`, "Restart the engine", () => load(state.game));
  }
}

/** Shows a game, after one more move if it is given. Resolves to whether that went well.
 * @type {(game: Game, play?: string) => Promise<boolean>} */
async function load(game, play) {
  const asked = ++epoch;
  loading = true;
  try {
    if (thinking) await post("stop");
    thinking = false;
    const fresh = await post("view", { ...game, play });
    if (asked !== epoch) return false;
    view = fresh;
    state.game = { ...view.game };
    thinking = !view.over && !isLive() && !paused && view.game.ply === length();
    lost = false;
    clearAlert();
    tell(commentOn(view, names(), isLive()));
    render();
    if (thinking) letEngineMove();
    return true;
  } catch (error) {
    if (asked === epoch) complain(error);
    return false;
  } finally {
    if (asked === epoch) loading = false;
  }
}

/** @param {number | undefined} ply */
function goTo(ply) {
  if (ply === undefined || ply < 0 || ply > length() || ply === state.game.ply) return;
  state.game.ply = ply;
  load(state.game);
}

/** @param {Partial<State>} changes */
function begin(changes) {
  state = { ...state, ...changes };
  paused = false;
  return load(state.game);
}

/** Drops the moves after a ply. @param {number} ply */
const cutAt = (ply) => ({ ...state.game, moves: words(state.game.moves).slice(0, ply).join(" "), ply });

function retry() {
  const ply = firstMistake();
  const side = view.plies[ply].side;
  const players = state.players.map((player) => ({ ...player, name: "" }));
  if (state.players.some(({ name }) => name)) players[1 - side].engine = 0;
  players[side].engine = null;
  begin({ players, game: { ...state.game, ply } });
}

/** @param {KeyboardEvent} event */
function step(event) {
  const target = /** @type {Element} */ (event.target);
  const busy = target.closest("dialog, pre, #learn-table") || (target instanceof HTMLInputElement && target.value);
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || busy) return;
  const ends = target.closest("select") ? {} : { Home: 0, End: length() };
  const stops = { ArrowLeft: state.game.ply - 1, ArrowRight: state.game.ply + 1, ...ends };
  const ply = new Map(Object.entries(stops)).get(event.key);
  if (ply === undefined) return;
  event.preventDefault();
  board.letGo();
  goTo(ply);
}

const board = new Board({
  preview,
  async picked(move) {
    const asked = epoch;
    const remark = await post("view", { ...view.game, play: move }).then(
      () => `Press Play to make the move ${move}.`,
      (error) => `Not a legal move as it stands: ${reason(error)}.`);
    if (asked === epoch && field("move").value === move) tell(move ? remark : "");
  },
  play(move) {
    if (!move.trim()) tell("Pick some matches first, or type a move like a2.", true);
    else if (!loading) load(state.game, move.trim().replace(/(?<=[a-z])\s+|\s+(?=[a-z])/gi, ""));
  },
});

function listen() {
  onPress("new", () => openSetup(setup, state));
  onPress("again", () => begin({ game: cutAt(0) }));
  onPress("undo", () => goTo(nextStop(-1)));
  onPress("redo", () => goTo(nextStop(1)));
  onPress("back", () => goTo(state.game.ply - 1));
  onPress("forward", () => goTo(state.game.ply + 1));
  onPress("retry", retry);
  onPress("save", () => saveGame(state.game, names()).catch(complain));
  onPress("pause", () => {
    paused = thinking;
    load(cutAt(state.game.ply));
  });
  onPress("hint", () => {
    board.select(view.best);
    tell(hintFor(view));
  });
  onPress("learn-toggle", () => {
    state.learn = !state.learn;
    render();
  });
  addEventListener("keydown", step);
  addEventListener("hashchange", followAddress);
  listenToSetup((changes) => {
    byId("library").hidden = true;
    begin(changes);
  });
  listenToLibrary(async ({ game, error, white, black, forfeit }) => {
    if (!game) return tell(`That game cannot be shown: ${error}.`, true);
    const players = [white, black].map((name, side) => ({ engine: null, skill: setup.skill, name: name || `Player ${side + 1}` }));
    const before = state;
    if (!(await begin({ game: { ...game, ply: 0 }, players })) && !loading) {
      const why = byId("message").textContent ?? "";
      await begin(before);
      tell(why, true);
    } else if (forfeit) tell(`This game was forfeited: ${forfeit}.`);
  }, complain);
  setInterval(() => post("setup").then(() => lost && load(state.game), complain), HEARTBEAT_MS);
}

async function followAddress() {
  if ((await begin(readAddress(setup))) || lost) return;
  const why = byId("message").textContent;
  await begin(readAddress(setup, ""));
  tell(`The address held no valid game. ${why}`, true);
}

try {
  setup = await post("setup");
  await followAddress();
  listen();
} catch (error) {
  byId("status").textContent = "No game";
  complain(error);
}
