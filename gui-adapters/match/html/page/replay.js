// The page that replays one game, move by move.
import { byId, makeElement } from "../../../web/page/common/dom.js";
import { showStrip } from "../../../web/page/common/strip.js";
import { addressOf, box, card, gameId, isolated, linkToEntrant, loadData, note, paragraph } from "./parts.js";
import { describeLimit, describeMove, drawStep } from "./step.js";
/** @import {Game, Page, Replay, Results} from "./types.js" */

/** The replay is null if the game has none, and undefined if its file cannot be loaded.
 * @type {(results: Results, index: number) => Promise<Replay | null | undefined>} */
export async function loadReplay({ replayFiles, gamesPerFile }, index) {
  const { replays } = await loadData(replayFiles[Math.floor(index / gamesPerFile)]);
  return replays?.[index % gamesPerFile];
}

/** @type {(game: Game, names: string[]) => (Node | string)[]} */
function describeResult({ winner, forfeit, reason }, names) {
  if (winner === undefined) return ["The game was drawn."];
  if (!forfeit) return [isolated(names[winner]), " won."];
  return [isolated(names[winner]), " won, as ", isolated(names[1 - winner]), ` forfeited (${forfeit})${reason ? `: ${reason}` : ""}.`];
}

/** Says where a game that was played to its end was lost.
 * @type {(game: Game, replay: Replay, names: string[], goTo: (ply: number) => void) => (Node | string)[]} */
function explainLoss({ winner, forfeit }, { steps }, names, goTo) {
  if (winner === undefined || forfeit) return [];
  const loser = isolated(names[1 - winner]);
  const ply = steps.findLastIndex(({ side, mistake }) => mistake && side !== winner);
  if (ply < 0) {
    const hopeless = steps.every(({ leader }) => leader === winner);
    return [paragraph(loser, hopeless ? " never had a winning move: the opening was lost, and its opponent made no mistake." : " made no proven mistake, but part of the game was too hard to solve.")];
  }
  const show = makeElement("button", {}, "Show that mistake");
  show.addEventListener("click", () => goTo(ply + 1));
  return [paragraph(loser, ` last threw a win away at move ${ply + 1}, with ${steps[ply].played?.text}.`), show];
}

/** Step 0 is the opening, and step N shows move N on the position before it. One more step shows the
 * end of the game.
 * @type {(game: Game, replay: Replay, ply: number, names: string[]) => HTMLElement[]} */
function describeStep(game, { steps }, ply, names) {
  const step = steps[Math.max(ply - 1, 0)];
  const { side, leader, mistake, played, winning } = step;
  const verdict = leader === null ? note("This position was too hard to solve.") : note(isolated(names[leader]), " can force a win.");
  if (ply === 0) return [box("", "The opening. ", isolated(names[side]), " moves first."), verdict];
  const better = winning ? box("good", "★ ", isolated(names[side]), ` could have won with ${describeMove(winning)}.`) : undefined;
  if (!played) return [box("", ...describeResult(game, names)), ...(better && side !== game.winner ? [better] : [])];
  const move = box(mistake ? "bad" : "", `Move ${ply}: `, isolated(names[side]), ` plays ${describeMove(played)}${mistake ? ", a mistake" : ""}.${describeLimit(step)}`);
  return [move, better ?? verdict];
}

/** Returns the board and the list of moves. They show nothing until they are in the document and
 * `goTo` is called.
 * @type {(game: Game, id: string, replay: Replay, names: string[]) => {table: HTMLElement, moves: HTMLElement, goTo: (ply: number) => void}} */
function makePlayer(game, id, replay, names) {
  const last = replay.steps.length;
  const texts = replay.steps.map(({ played }) => played?.text ?? "").join(" ");
  let ply = 0;
  /** @type {[string, string, string, () => number][]} */
  const actions = [["Start", "Go to the start", "Home", () => 0], ["←", "Step back", "ArrowLeft", () => ply - 1], ["→", "Step forward", "ArrowRight", () => ply + 1], ["End", "Go to the end", "End", () => last]];
  const buttons = actions.map(([text, label, key, target]) => {
    const button = makeElement("button", { "aria-label": label, "aria-keyshortcuts": key }, text);
    button.addEventListener("click", () => goTo(target()));
    return button;
  });
  const board = box("");
  /** @param {number} target */
  function goTo(target) {
    ply = Math.max(0, Math.min(last, target));
    const shown = replay.steps[ply - 1];
    board.replaceChildren(drawStep(replay, Math.max(ply - 1, 0), shown?.played, shown?.winning));
    byId("step").replaceChildren(...describeStep(game, replay, ply, names));
    buttons.forEach((button, i) => button.setAttribute("aria-disabled", String(ply === (i < 2 ? 0 : last))));
    showStrip({ game: { moves: texts, ply: Math.min(ply, last - 1) }, plies: replay.steps }, names, true, goTo);
    history.replaceState(history.state, "", addressOf({ game: id, ply: String(ply) }));
  }
  const banner = makeElement("div", { id: "banner" }, box("controls", ...buttons), makeElement("div", { id: "step", "aria-live": "polite" }));
  const table = makeElement("section", { id: "table", class: "card", "aria-label": "Board" }, banner, board);
  const moves = card("Moves", makeElement("p", { id: "legend", class: "quiet" }), makeElement("ol", { id: "strip" }), note("The keys ← and → step through the game."));
  return { table, moves, goTo };
}

/** @type {(results: Results, index: number, replay: Replay | null | undefined) => Page} */
export function replayPage(results, index, replay) {
  const game = results.games[index];
  const players = game.players.map((player) => results.entrants[player]);
  const names = players.map(({ name }) => name);
  const title = `Game ${game.number}`;
  const heading = card(box("", `${title}: `, linkToEntrant(players[0]), " against ", linkToEntrant(players[1])), paragraph(...describeResult(game, names)));
  if (!replay) {
    heading.append(note(replay === null ? "This game has no replay: it is too large, or its moves do not fit its rules." : "The file with this game’s moves is missing. Reload the page, or copy the whole folder again."));
    return { title, content: [heading] };
  }
  const { table, moves, goTo } = makePlayer(game, gameId(results, index), replay, names);
  heading.append(...explainLoss(game, replay, names, goTo));
  // A game that has ended does not change.
  return { title, update: () => {}, content: [heading, box("replay", table, box("stack", moves, card("Rules", note(replay.description))))], goTo };
}
