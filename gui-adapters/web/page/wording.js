// Builds the sentences that describe the state of the game.
import { splitWords } from "./dom.js";
/** @import {Player, Setup, View} from "./types.js" */

/** @type {(players: Player[], setup: Setup) => string[]} */
export function namesOf(players, setup) {
  const names = players.map(({ engine, name }, side) => {
    if (engine !== null) return setup.engines[engine].name;
    return name || (players[1 - side].engine === null ? `Player ${side + 1}` : "You");
  });
  return names[0] === names[1] ? names.map((name, side) => `${name} (${["first", "second"][side]})`) : names;
}

/** @type {(view: View, names: string[], thinking: boolean) => string} */
export function statusOf({ game, plies, over }, names, thinking) {
  const { side, leader } = plies[game.ply];
  if (over && names.includes("You")) return names[leader ?? 0] === "You" ? "You win" : "You lose";
  if (over) return `${names[leader ?? 0]} wins`;
  if (thinking) return `${names[side]} is thinking…`;
  return names[side] === "You" ? "Your move" : `${names[side]} to move`;
}

/** @type {(view: View, names: string[]) => string} */
export function verdictOf({ game, plies, over, settled }, names) {
  const { leader } = plies[game.ply];
  if (leader === null) return settled ? "this position is too hard to solve here." : "the position is not solved yet.";
  const you = names[leader] === "You";
  return `${you ? "you" : names[leader]} ${over ? (you ? "have won" : "has won") : "can force a win"}.`;
}

/** Names the last move or, before the first, says how to make one.
 * @type {(view: View, names: string[], humanToMove: boolean) => string} */
export function describeTurn({ game, plies, style, cuts, heaps }, names, humanToMove) {
  if (game.ply > 0) return `${names[plies[game.ply - 1].side]} played ${splitWords(game.moves)[game.ply - 1]}.`;
  if (!heaps.some(({ drawn }) => drawn)) return "";
  const advice = {
    take: "Pick a match to take it and all to its right.",
    cut: "Pick the match before which to split its row.",
    split: `Pick the first and last matches to take, then Play.${cuts ? " One picked twice splits the row there." : ""}`,
    several: "Pick matches in each heap that you take from, then Play.",
  };
  return humanToMove ? (advice[/** @type {keyof advice} */ (style)] ?? "") : "";
}

/** @param {View} view */
export function hintFor({ outcome, bestInWords }) {
  if (outcome === "win") return `To win, ${bestInWords}.`;
  return `${outcome === "loss" ? "No move wins against perfect play" : "This is too hard to solve"}. You could ${bestInWords}.`;
}
