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

/** A result or a mistake is that of the chosen player, or else of the player who is listed first.
 * @type {(results: Results, filter: Record<string, string>) => number[]} */
export function findGames({ games, entrants }, { player, opponent, result, forfeit, mistake }) {
  /** @param {Game} game */
  const passes = ({ players, winner, forfeit: kind, mistakes }) => {
    const names = players.map((index) => entrants[index].name);
    const side = player ? names.indexOf(player) : names[0] === opponent ? 1 : 0;
    const outcome = winner === undefined ? "drawn" : winner === side ? "won" : "lost";
    const total = mistakes[0] + mistakes[1];
    const hasMistake = { any: total > 0, none: total === 0, player: mistakes[side] > 0, opponent: mistakes[1 - side] > 0 }[mistake] ?? true;
    return side >= 0 && hasMistake && (!opponent || names[1 - side] === opponent) && (!result || result === outcome) &&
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

/** The name, the label and the choices of each filter. @type {(results: Results) => [string, string, string[][]][]} */
function listFilters({ entrants, games }) {
  const names = [["", "Anyone"], ...entrants.map(({ name }) => name).sort((a, b) => a.localeCompare(b)).map((name) => [name])];
  const kinds = [...new Set(games.flatMap(({ forfeit }) => forfeit ?? []))].sort().map((kind) => [kind]);
  const draws = entrants.some((entrant) => entrant.draws) ? [["drawn", "Drawn"]] : [];
  return [
    ["player", "Player", names],
    ["opponent", "Opponent", names],
    ["result", "Result", [["", "Any"], ["won", "Won"], ["lost", "Lost"], ...draws]],
    ["forfeit", "Forfeit", [["", "All games"], ["any", "Any forfeit"], ["none", "No forfeit"], ...kinds]],
    ["mistake", "Mistake", [["", "All games"], ["any", "Any mistake"], ["player", "By the player"], ["opponent", "By the opponent"], ["none", "No proven mistake"]]],
  ];
}

/** @type {(filter: [string, string, string[][]], query: URLSearchParams) => HTMLElement} */
function makeFilter([name, label, choices], query) {
  const chosen = query.get(name) ?? "";
  // The address may name an entrant or a forfeit that is still to come.
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen]];
  const select = makeElement("select", { name, id: name }, ...all.map(([value, text = value]) => makeElement("option", { value }, text)));
  select.value = chosen;
  return box("", makeElement("label", { for: name }, label), select);
}

/** @type {(results: Results, query: URLSearchParams) => Page} */
export function gamesPage(results, query) {
  const [sample, form] = [note(), makeElement("form", { class: "filters" })];
  const [count, list] = [makeElement("p", { id: "count", role: "status" }), box("list")];
  const more = makeElement("button", {}, "Show more");
  const readFilter = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value).map(([name, value]) => [name, String(value)]));
  let limit = Math.max(ROWS_AT_ONCE, Number(query.get("rows")) || 0);
  let shownFilters = "";
  /** @param {Results} latest */
  const update = (latest) => {
    results = latest;
    // Making the form anew would close a menu that is open.
    const filters = listFilters(results);
    if (JSON.stringify(filters) !== shownFilters) form.replaceChildren(...filters.map((filter) => makeFilter(filter, query)));
    shownFilters = JSON.stringify(filters);
    const filter = readFilter();
    const found = findGames(results, filter);
    const isOneSided = filter.result || filter.mistake === "player" || filter.mistake === "opponent";
    sample.textContent = describeSample(results);
    count.textContent = `${countOf(found.length, "game")}${isOneSided && !filter.player && !filter.opponent ? ", as seen by player 1" : ""}`;
    list.replaceChildren(found.length ? gamesTable(results, found.slice(0, limit)) : "");
    more.hidden = found.length <= limit;
  };
  /** @param {number} rows */
  const choose = (rows) => {
    limit = rows;
    const address = addressOf({ games: "", ...readFilter(), ...(rows > ROWS_AT_ONCE && { rows: String(rows) }) });
    history.replaceState(history.state, "", address);
    query = new URLSearchParams(address.slice(1));
    update(results);
  };
  form.addEventListener("change", () => choose(ROWS_AT_ONCE));
  more.addEventListener("click", () => choose(2 * limit));
  update(results);
  return { title: "Games", content: [card("Games", sample, form, count, list, more)], update };
}
