// An entrant's page: its results, its forfeits, its accuracy and its smallest mistake.
import { makeElement } from "../../../web/page/common/dom.js";
import { accuracyChart, shareBar } from "./charts.js";
import { findGames } from "./games.js";
import { box, card, countOf, forfeitsOf, formatCount, formatRating, formatScore, formatShare, gameId, gamesOf, isolated, linkTo, linkToEntrant, makeTable, note, paragraph } from "./parts.js";
import { opponentsOf } from "./standings.js";
import { describeLimit, describeMove, drawStep } from "./step.js";
/** @import {Entrant, Page, Results} from "./types.js" */

const FORFEITS_OF_EACH_KIND = 3;

/** @param {Entrant} entrant */
function figuresCard(entrant) {
  const { name, rank, wins, losses, kept, graded, skipped } = entrant;
  const heading = card(isolated(name));
  heading.classList.add("headline");
  if (skipped) heading.append(box("bad", `Skipped: it ${skipped}`));
  if (entrant.withheld) heading.append(note(`It has no accuracy, as ${entrant.withheld}.`));
  if (!gamesOf(entrant)) return heading;
  const figures = [
    ["Rank", String(rank)], ["Rating", formatRating(entrant)], ["Score", formatScore(entrant)], ["Won–lost", `${formatCount(wins)}–${formatCount(losses)}`],
    entrant.withheld ? ["Accuracy", "Withheld"] : [`Accuracy in ${countOf(graded, "move")}`, formatShare(kept, graded)], ["Forfeits", formatCount(forfeitsOf(entrant))],
  ];
  heading.append(
    makeElement("dl", { class: "figures" }, ...figures.map(([term, value]) => box("", makeElement("dt", { class: "quiet" }, term), makeElement("dd", {}, value)))),
    box("links", linkTo({ games: "", player: name }, "Its games"), losses ? linkTo({ games: "", player: name, result: "lost" }, "Its losses") : ""));
  return heading;
}

/** @type {(results: Results, entrant: Entrant) => HTMLElement} */
function mistakeCard(results, { mistake, kept, graded }) {
  const title = "Smallest mistake";
  if (!mistake) return card(title, paragraph(kept < graded ? "It made mistakes, but the moves that would have won were too hard to find." : "None of its moves is proven to have thrown a win away."));
  const link = paragraph(linkTo({ game: gameId(results, mistake.game), ply: String(mistake.ply + 1) }, `See it in game ${results.games[mistake.game].number}`));
  const { replay } = mistake;
  if (!replay) return card(title, paragraph("The position has too many heaps to draw."), link);
  const [step] = replay.steps;
  /** @type {(kind: string, words: string, board: HTMLElement) => HTMLElement} */
  const figure = (kind, words, board) => makeElement("figure", {}, makeElement("figcaption", { class: kind }, words), board);
  return card(title,
    note(`Of the won positions that it threw away, this has the fewest objects.${describeLimit(step)}`),
    box("halves",
      step.played ? figure("bad", `It played ${describeMove(step.played)}, which loses.`, drawStep(replay, 0, step.played)) : "",
      step.winning ? figure("good", `${describeMove(step.winning)} wins.`, drawStep(replay, 0, step.winning, step.winning)) : ""),
    link);
}

/** @type {(results: Results, entrant: Entrant) => HTMLElement} */
function forfeitsCard(results, { name, forfeits }) {
  return card("Forfeits", ...Object.entries(forfeits).flatMap(([forfeit, count]) => {
    const filter = { player: name, result: "lost", forfeit };
    const examples = findGames(results, filter).slice(0, FORFEITS_OF_EACH_KIND).map((index) => {
      const { number, reason } = results.games[index];
      return makeElement("li", {}, linkTo({ game: gameId(results, index) }, `Game ${number}`), reason ? `: ${reason}` : "");
    });
    return [makeElement("h3", {}, linkTo({ games: "", ...filter }, `${forfeit}: ${countOf(count, "game")}`)), makeElement("ul", {}, ...examples)];
  }));
}

/** @type {(results: Results, index: number) => HTMLElement} */
function opponentsCard(results, index) {
  const rows = [...opponentsOf(results, index)].sort(([a], [b]) => a - b).map(([other, [wins, losses, draws]]) => [
    linkToEntrant(results.entrants[other]),
    shareBar((wins + draws / 2) / (wins + losses + draws)),
    linkTo({ games: "", player: results.entrants[index].name, opponent: results.entrants[other].name }, `${wins}–${losses}${draws ? `, ${draws} drawn` : ""}`),
  ]);
  return card("Results", makeTable("Results against each opponent", [["Opponent", "name"], ["Score", "bar"], ["Won–lost"]], rows));
}

/** @type {(results: Results, index: number) => Page} */
export function entrantPage(results, index) {
  const entrant = results.entrants[index];
  const content = [figuresCard(entrant)];
  if (forfeitsOf(entrant)) content.push(forfeitsCard(results, entrant));
  if (gamesOf(entrant)) {
    const chart = entrant.graded ? accuracyChart(entrant.bands) : paragraph("It made no move that could be graded.");
    const accuracy = card("Accuracy by size of position", note("How often it kept the win in a won position, by the number of objects left."), chart);
    content.push(mistakeCard(results, entrant), box("halves", accuracy, opponentsCard(results, index)));
  }
  return { title: entrant.name, content };
}
