// The wording, links, cards and tables that all pages use.
import { makeElement } from "../../../web/page/common/dom.js";
/** @import {Entrant, Replay, Results} from "./types.js" */
/** @typedef {Node | string} Content */

/** @param {number} number */
export const formatCount = (number) => number.toLocaleString("en");

/** @type {(number: number, noun: string) => string} */
export const countOf = (number, noun) => `${formatCount(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Rounds down, so that only a flawless record shows as 100%.
 * @type {(part: number, whole: number) => string} */
export const formatShare = (part, whole) => (whole ? `${(Math.floor((1000 * part) / whole) / 10).toFixed(1)}%` : "–");

/** @param {Entrant} entrant */
export const gamesOf = ({ wins, losses, draws }) => wins + losses + draws;

/** Rounds to the nearest, as the printed standings do. @param {Entrant} entrant */
export const formatScore = (entrant) =>
  gamesOf(entrant) ? `${((100 * (entrant.wins + entrant.draws / 2)) / gamesOf(entrant)).toFixed(1)}%` : "–";

/** @param {Entrant} entrant */
export const forfeitsOf = ({ forfeits }) => Object.values(forfeits).reduce((sum, count) => sum + count, 0);

/** @param {number} elo */
function formatElo(elo) {
  const rounded = Math.round(elo);
  return `${rounded > 0 ? "+" : rounded < 0 ? "−" : ""}${Math.abs(rounded)}`;
}

/** The rating, or else its bound, or null. @param {Entrant} entrant */
export const figureOf = ({ elo, eloAtLeast, eloAtMost }) => elo ?? eloAtLeast ?? eloAtMost;

/** @param {Entrant} entrant */
export function formatRating({ elo, eloError, eloAtLeast, eloAtMost }) {
  if (elo !== null) return `${formatElo(elo)}${eloError === null ? "" : ` ± ${Math.round(eloError)}`}`;
  if (eloAtLeast !== null) return `≥ ${formatElo(eloAtLeast)}`;
  return eloAtMost !== null ? `≤ ${formatElo(eloAtMost)}` : "–";
}

/** Runs a file of data, and gives its element, which holds what the file has set. That is nothing if the
 * file cannot be loaded.
 * @type {(name: string) => Promise<{results?: Results, stamp?: string, replays?: (Replay | null)[]}>} */
export function loadData(name) {
  const script = makeElement("script", { src: `bouton-site/${name}` });
  document.head.append(script);
  return new Promise((resolve) => {
    script.onload = script.onerror = () => {
      script.remove();
      resolve(/** @type {object} */ (script));
    };
  });
}

/** @type {(query: Record<string, string>) => string} */
export const addressOf = (query) => `#${String(new URLSearchParams(query)).replace(/^games=/, "games")}`;

/** @type {(query: Record<string, string>, ...content: Content[]) => HTMLElement} */
export const linkTo = (query, ...content) => makeElement("a", { href: addressOf(query) }, ...content);

/** A name may be written from right to left, which must not reorder the text around it.
 * @param {string} name */
export const isolated = (name) => makeElement("bdi", {}, name);

/** @param {Entrant} entrant */
export const linkToEntrant = ({ name }) => linkTo({ entrant: name }, isolated(name));

/** A game's address is its number. Games of several tournaments may share one, and then get a suffix.
 * @type {(results: Results, index: number) => string} */
export function gameId({ games }, index) {
  let earlier = 0;
  while (games[index - earlier - 1]?.number === games[index].number) earlier++;
  return `${games[index].number}${earlier ? `-${earlier + 1}` : ""}`;
}

/** @type {(...content: Content[]) => HTMLElement} */
export const paragraph = (...content) => makeElement("p", {}, ...content);

/** @type {(...content: Content[]) => HTMLElement} */
export const note = (...content) => makeElement("p", { class: "quiet" }, ...content);

/** @type {(title: Content, ...content: Content[]) => HTMLElement} */
export const card = (title, ...content) => makeElement("section", { class: "card" }, makeElement("h2", {}, title), ...content);

/** @type {(kind: string, ...content: Content[]) => HTMLElement} */
export const box = (kind, ...content) => makeElement("div", { class: kind }, ...content);

/** A table that scrolls sideways if it must. A column is its heading and its class, and the cells of
 * the class "name" are the headings of their rows.
 * @type {(label: string, columns: [Content, string?][], rows: Content[][]) => HTMLElement} */
export function makeTable(label, columns, rows) {
  const headings = columns.map(([heading, kind = ""]) => makeElement("th", { scope: "col", class: kind }, heading));
  const body = rows.map((cells) => makeElement("tr", {}, ...cells.map((cell, i) => {
    const kind = columns[i][1] ?? "";
    return kind === "name" ? makeElement("th", { scope: "row", class: kind }, cell) : makeElement("td", { class: kind }, cell);
  })));
  const table = makeElement("table", {}, makeElement("thead", {}, makeElement("tr", {}, ...headings)), makeElement("tbody", {}, ...body));
  return makeElement("div", { class: "scrolling", tabindex: "0", role: "group", "aria-label": label }, table);
}
