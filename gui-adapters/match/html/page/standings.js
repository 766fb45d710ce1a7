// The front page: the standings, the SPRT and the cross table.
import { llrChart, ratingBars } from "./charts.js";
import { box, card, countOf, figureOf, forfeitsOf, formatCount, formatRating, formatScore, formatShare, gamesOf, isolated, linkTo, linkToEntrant, makeTable, note, paragraph } from "./parts.js";
/** @import {Page, Results, Sprt} from "./types.js" */

/** With more entrants, each one's own page gives its row. */
const MAX_CROSS_TABLE_COLUMNS = 50;

/** Maps each opponent of an entrant to the entrant's wins, losses and draws against it.
 * @type {(results: Results, entrant: number) => Map<number, number[]>} */
export const opponentsOf = ({ pairings }, entrant) =>
  new Map(pairings.filter(({ players }) => players.includes(entrant)).map(({ players, wins, draws }) => {
    const side = players.indexOf(entrant);
    return [players[1 - side], [wins[side], wins[1 - side], draws]];
  }));

/** @param {Results} results */
function standingsCard({ entrants, gameCount, scheduled, running, sprt, description }) {
  const bars = ratingBars(entrants);
  const rows = entrants.map((entrant, i) => [
    gamesOf(entrant) ? String(entrant.rank) : "–",
    box("", linkToEntrant(entrant), box("bad", entrant.skipped ? `Skipped: it ${entrant.skipped}` : "")),
    figureOf(entrant) === null ? box("unrated quiet", gamesOf(entrant) ? `None: ${entrant.unrated}` : "–") : box("rating", box("", formatRating(entrant)), bars[i]),
    formatScore(entrant), formatCount(entrant.wins), formatCount(entrant.losses),
    entrant.withheld ? "Withheld" : formatShare(entrant.kept, entrant.graded), formatCount(entrant.graded), formatCount(forfeitsOf(entrant)),
  ]);
  // An SPRT is meant to stop before its last scheduled game.
  const missing = scheduled > gameCount && !sprt ? ` of the ${formatCount(scheduled)} scheduled` : "";
  const progress = running ? "The match is under way, and this page follows it. " : "";
  if (!entrants.length) return card("Standings", note(`${progress}No game has ended yet.`));
  const bounds = entrants.some((entrant) => entrant.elo === null && figureOf(entrant) !== null)
    ? "≥ and ≤ mark those that won or lost everything, alone or as a group: at that rating, such a record has an even chance. " : "";
  return card("Standings",
    note(`${progress}${countOf(entrants.length, "entrant")}, ${countOf(gameCount, "game")}${missing}. ${description ?? ""}`),
    makeTable("Standings", [["#", "rank"], ["Entrant", "name"], ["Rating", "text"], ["Score"], ["Won", "wide"], ["Lost", "wide"], ["Accuracy", "wide"], ["Graded moves", "wide"], ["Forfeits", "wide"]], rows),
    note("Ratings are in Elo and average 0; a bar is the 95% interval. ", bounds,
      "Accuracy is the share of an entrant’s graded moves, those in positions proven won, that kept the win.",
      entrants.some(({ withheld }) => withheld) ? " It is withheld where too many moves were too hard to grade." : ""));
}

/** @type {(results: Results, sprt: Sprt) => HTMLElement} */
function sprtCard({ entrants }, sprt) {
  const [tested, other] = sprt.players.map((index) => isolated(entrants[index].name));
  const verdict = sprt.verdict === "undecided" ? "Undecided" : `${sprt.verdict} accepted`;
  return card(`SPRT: ${verdict}`,
    paragraph("The test asks whether ", tested, " leads ", other, ` by ${sprt.elo0} (H0) or by ${sprt.elo1} (H1) ${sprt.model === "logistic" ? "" : "normalized "}Elo. `,
      `It is decided when the log-likelihood ratio (LLR) reaches a bound. The LLR is ${sprt.curve[sprt.curve.length - 1][1].toFixed(2)}.`),
    llrChart(sprt));
}

/** @param {Results} results */
function crossTableCard(results) {
  const played = results.entrants.flatMap((entrant, index) => (gamesOf(entrant) ? [{ entrant, index }] : []));
  if (played.length > MAX_CROSS_TABLE_COLUMNS) return card("Cross table", note("It is too wide to show. Each entrant’s page has its results against every opponent."));
  const rows = played.map(({ entrant, index }, row) => {
    const opponents = opponentsOf(results, index);
    return [box("", `${row + 1}. `, linkToEntrant(entrant)), ...played.map((other) => {
      const [wins, losses] = opponents.get(other.index) ?? [];
      if (wins === undefined) return "·";
      const link = linkTo({ games: "", player: entrant.name, opponent: other.entrant.name }, `${wins}–${losses}`);
      link.className = wins > losses ? "ahead" : wins < losses ? "behind" : "";
      link.title = `${entrant.name} against ${other.entrant.name}`;
      return link;
    })];
  });
  const columns = played.map((_, column) => /** @type {[string, string]} */ ([String(column + 1), "cross"]));
  return card("Cross table", note("Each row’s wins and losses against each column. Choose a score to see its games."), makeTable("Cross table", [["Entrant", "name"], ...columns], rows));
}

/** @type {(results: Results) => Page} */
export function standingsPage(results) {
  const content = [standingsCard(results)];
  if (results.sprt) content.push(sprtCard(results, results.sprt));
  if (results.pairings.length) content.push(crossTableCard(results));
  return { title: "Standings", content };
}
