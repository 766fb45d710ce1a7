// The list of games, with its filters. The filters are kept in the address, so that it can be shared.
import { makeElement } from "../../../web/page/common/dom.js";
import { addressOf, box, card, countOf, formatCount, gameId, isolated, linkTo, makeTable, note } from "./parts.js";
/** @import {Game, Page, Results} from "./types.js" */

const ROWS_AT_ONCE = 100;

/** Says which games are listed. @param {Results} results */
export function describeSample({ games, gameCount, sampledGames, sampledLosses }) {
  if (games.length === gameCount) return "Every game is listed.";
  return `The statistics cover all ${formatCount(gameCount)} games, but only a sample of ${formatCount(games.length)} is listed: ` +
    `${formatCount(sampledGames)} drawn evenly from all, and for each entrant up to ${sampledLosses} losses by play, ` +
    `${sampledLosses} forfeits of each kind, and the game of its smallest mistake.`;
}

/** A result is that of the chosen player, or else of the player who is listed first.
 * @type {(results: Results, filter: Record<string, string>) => number[]} */
export function findGames({ games, entrants }, { player, opponent, result, forfeit }) {
  /** @param {Game} game */
  const passes = ({ players, winner, forfeit: kind }) => {
    const names = players.map((index) => entrants[index].name);
    const side = player ? names.indexOf(player) : names[0] === opponent ? 1 : 0;
    const outcome = winner === undefined ? "drawn" : winner === side ? "won" : "lost";
    return side >= 0 && (!opponent || names[1 - side] === opponent) && (!result || result === outcome) &&
      (!forfeit || forfeit === (kind ?? "none") || (forfeit === "any" && kind !== undefined));
  };
  return games.flatMap((game, index) => (passes(game) ? [index] : []));
}

/** @type {(results: Results, indexes: number[]) => HTMLElement} */
function gamesTable(results, indexes) {
  const rows = indexes.map((index) => {
    const { number, players, winner, forfeit, moves, mistakes } = results.games[index];
    const names = players.map((player, side) => box(side === winner ? "winner" : "", isolated(results.entrants[player].name)));
    const score = box("score", winner === undefined ? "½–½" : ["1–0", "0–1"][winner]);
    return [linkTo({ game: gameId(results, index) }, `Game ${number}`), ...names, box("", score, box("bad", forfeit ?? "")), String(moves), mistakes.join(" and ")];
  });
  return makeTable("Games", [["Replay", "name"], ["Player 1", "text"], ["Player 2", "text"], ["Result", "text"], ["Moves", "wide"], ["Mistakes", "wide"]], rows);
}

/** @type {(results: Results, query: URLSearchParams) => HTMLFormElement} */
function filterForm({ entrants, games }, query) {
  /** @type {(name: string, label: string, choices: string[][]) => HTMLElement} */
  const choice = (name, label, choices) => {
    const select = makeElement("select", { name, id: name }, ...choices.map(([value, text = value]) => makeElement("option", { value }, text)));
    select.value = query.get(name) ?? "";
    return box("", makeElement("label", { for: name }, label), select);
  };
  const names = [["", "Anyone"], ...entrants.map(({ name }) => [name])];
  const kinds = [...new Set(games.flatMap(({ forfeit }) => forfeit ?? []))].sort().map((kind) => [kind]);
  const draws = entrants.some((entrant) => entrant.draws) ? [["drawn", "Drawn"]] : [];
  return makeElement("form", { class: "filters" },
    choice("player", "Player", names),
    choice("opponent", "Opponent", names),
    choice("result", "Result", [["", "Any"], ["won", "Won"], ["lost", "Lost"], ...draws]),
    choice("forfeit", "Forfeit", [["", "All games"], ["any", "Any forfeit"], ["none", "No forfeit"], ...kinds]));
}

/** @type {(results: Results, query: URLSearchParams) => Page} */
export function gamesPage(results, query) {
  const form = filterForm(results, query);
  const [count, list] = [makeElement("p", { id: "count", role: "status" }), box("list")];
  const more = makeElement("button", {}, "Show more");
  const readFilter = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value).map(([name, value]) => [name, String(value)]));
  let limit = ROWS_AT_ONCE;
  const update = () => {
    const filter = readFilter();
    const found = findGames(results, filter);
    const whose = filter.result && !filter.player && !filter.opponent ? ", by the result for player 1" : "";
    count.textContent = `${countOf(found.length, "game")}${whose}`;
    list.replaceChildren(found.length ? gamesTable(results, found.slice(0, limit)) : "");
    more.hidden = found.length <= limit;
  };
  form.addEventListener("change", () => {
    history.replaceState(null, "", addressOf({ games: "", ...readFilter() }));
    limit = ROWS_AT_ONCE;
    update();
  });
  more.addEventListener("click", () => {
    limit *= 2;
    update();
  });
  update();
  return { title: "Games", content: [card("Games", note(describeSample(results)), form, count, list, more)] };
}
