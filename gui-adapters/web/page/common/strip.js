// The strip of moves under the board. If `graded`, it also shows who was winning after each move and
// which moves were mistakes. That is hidden during ordinary play, where it would give the game away.
// The site of `bouton-match -html` uses it too, so it must import nothing but dom.js.
import { byId, makeElement, splitWords } from "./dom.js";
/** @import {Ply} from "../session/types.js" */

/** @type {(view: {game: {moves: string, ply: number}, plies: Ply[]}, names: string[], graded: boolean, goTo: (ply: number) => void) => void} */
export function showStrip({ game, plies }, names, graded, goTo) {
  const strip = byId("strip");
  const hadFocus = strip.contains(document.activeElement);
  const buttons = ["start", ...splitWords(game.moves)].map((move, ply) => {
    const { leader } = plies[ply];
    const mistake = graded && ply > 0 && plies[ply - 1].mistake;
    const label = [ply > 0 ? `${move} by ${names[plies[ply - 1].side]}` : move];
    if (mistake) label.push("a mistake");
    if (graded) label.push(leader === null ? "unsolved" : `winning: ${names[leader]}`);
    const button = makeElement("button", {
      class: `${graded ? `leader-${leader}` : ""} ${mistake ? "mistake" : ""}`,
      title: label.join(", "),
      "aria-label": label.join(", "),
      "aria-current": String(ply === game.ply),
      tabindex: ply === game.ply ? "0" : "-1",
    }, mistake ? `${move}??` : move);
    if (graded) button.append(makeElement("small", {}, leader === null ? "·" : "▲▼"[leader]));
    button.addEventListener("click", () => goTo(ply));
    return button;
  });
  strip.replaceChildren(...buttons.map((button) => makeElement("li", {}, button)));
  strip.scrollTop = buttons[game.ply].offsetTop - strip.offsetTop - strip.clientHeight / 2;
  if (hadFocus) buttons[game.ply].focus();
  byId("legend").textContent = graded
    ? `Winning: ▲ ${names[0]}, ▼ ${names[1]}. A move marked ?? threw a win away.${plies.some(({ leader }) => leader === null) ? " · is not solved." : ""}`
    : `${names[0]} against ${names[1]}`;
}
