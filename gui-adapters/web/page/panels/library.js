// The table of the games in a PGN file, with its filter; and opening and saving such files.
import { post } from "../session/api.js";
import { byId, field, makeElement, onPress, setEnabled, splitWords } from "../common/dom.js";
import { winnerOf } from "../session/state.js";
/** @import {Game, Session} from "../session/types.js" */

/**
 * @typedef {object} Entry One game of a file. It has either a `game` or an `error`.
 * @property {number} number Its place in the file, from 1.
 * @property {string} white
 * @property {string} black
 * @property {string} event
 * @property {string} date
 * @property {string} round
 * @property {string} result
 * @property {string} termination
 * @property {string} forfeit The reason, if it was forfeited.
 * @property {Game} [game]
 * @property {string} [error]
 * @property {number[]} [mistakes] How many are proven, for each side.
 * @property {boolean} [graded] Whether every move could be judged.
 *
 * @typedef {{name: string, games: Entry[], more: boolean, truncated: boolean}} Listing `more` says that
 *   the file had too many games, and `truncated` that it had too many bytes.
 */

const MAX_FILE_BYTES = 16 << 20;
/** A table of thousands of rows would make every click on the page slow. */
const ROWS_PER_PAGE = 50;
const FORFEITS = ["illegal move", "time forfeit", "abandoned", "stalled connection"];

/** @param {{termination: string}} game */
export const isForfeit = ({ termination }) => FORFEITS.includes(termination);

/** The choices of the filter's menu. @type {Record<string, (entry: Entry) => boolean>} */
const KINDS = {
  all: () => true,
  mistakes: ({ mistakes = [] }) => mistakes.some(Boolean),
  forfeits: isForfeit,
  unreadable: ({ game }) => !game,
};

/** @param {number} number */
const formatted = (number) => number.toLocaleString("en");

/** @param {Entry} entry */
const noteOf = (entry) => (!entry.game ? "unreadable" : isForfeit(entry) ? entry.termination : "");

/** @type {(entry: Entry, words: string[]) => boolean} */
function hasWords(entry, words) {
  const text = [entry.white, entry.black, entry.result, noteOf(entry)].join(" ").toLowerCase();
  return words.every((word) => text.includes(word) || word === String(entry.number));
}

/** @param {Entry} entry */
function mistakesCell({ mistakes, graded }) {
  if (!mistakes) return makeElement("td");
  const counts = mistakes.map((count) => (graded ? String(count) : count > 0 ? `${count}+` : "?"));
  return makeElement("td", graded ? {} : { title: "Some moves were not judged. Open the game to analyse it." }, counts.join(" : "));
}

/** @param {Entry} entry */
function makeRow(entry) {
  const { number, white, black, result } = entry;
  const players = [white, black].map((name, side) =>
    makeElement("td", { class: side === winnerOf(result) ? "player winner" : "player" }, name));
  return makeElement("tr", { "data-number": String(number) },
    makeElement("th", { scope: "row" }, makeElement("button", { "aria-label": `Game ${number}` }, String(number))),
    ...players,
    makeElement("td", {}, result, makeElement("small", {}, noteOf(entry))),
    mistakesCell(entry));
}

export class Library {
  /** @type {Entry[]} */
  #entries = [];
  /** Those that pass the filter. @type {Entry[]} */
  #matching = [];
  /** The index in `#matching` of the table's first row. */
  #first = 0;
  /** @type {Entry | undefined} */
  #chosen;
  #rows = byId("games");

  /** @param {(entry: Entry) => unknown} showGame @param {(error: unknown) => void} showError */
  constructor(showGame, showError) {
    this.showGame = showGame;
    const chooser = field("file");
    onPress("open", () => chooser.click());
    chooser.addEventListener("change", async () => {
      if (chooser.files?.[0]) await this.#open(chooser.files[0]).catch(showError);
      chooser.value = "";
    });
    for (const id of ["games-filter", "games-kind"]) byId(id).addEventListener("input", () => this.#applyFilter());
    onPress("games-previous", () => this.#showPageOf(this.#first - ROWS_PER_PAGE));
    onPress("games-next", () => this.#showPageOf(this.#first + ROWS_PER_PAGE));
    this.#rows.addEventListener("click", ({ target }) => this.#choose(this.#entryAt(target)));
    this.#rows.addEventListener("keydown", (event) => this.#onKeyDown(event));
  }

  /** Fills the table, and chooses no game. @param {Listing} listing */
  list({ name, games, more, truncated }) {
    // Where a file was cut off, its last game is probably incomplete.
    const whole = truncated && !more && games.length > 1 ? games.slice(0, -1) : games;
    this.#entries = whole.map((entry, i) => ({ ...entry, number: i + 1 }));
    this.#chosen = undefined;
    byId("library-title").textContent = `${name}: ${more || truncated ? "the first " : ""}${formatted(whole.length)} ${whole.length === 1 ? "game" : "games"}`;
    byId("library-limit").hidden = !more && !truncated;
    field("games-filter").value = "";
    field("games-kind").value = "all";
    byId("library").hidden = false;
    this.#applyFilter();
  }

  chooseFirst() {
    return this.#choose(this.#entries[0]);
  }

  hide() {
    byId("library").hidden = true;
  }

  /** Marks the game on show, which may have come from the address, as after a reload or Back.
   * @param {Session} session */
  markCurrent({ game, players, record }) {
    /** @param {Entry} [entry] */
    const isOnShow = (entry) => entry?.game?.moves === record?.moves && entry?.game?.position === game.position &&
      entry.round === record?.round && [entry.white, entry.black].every((name, side) => !name || name.startsWith(players[side].name));
    const current = record ? (isOnShow(this.#chosen) ? this.#chosen : this.#entries.find(isOnShow)) : undefined;
    if (current) byId("library").hidden = false;
    if (current !== this.#chosen) this.#mark(current);
  }

  /** @param {File} file */
  async #open(file) {
    const { games, more } = await post("open", file.slice(0, MAX_FILE_BYTES));
    if (games.length === 0) throw new Error(`the file ${file.name} holds no PGN games`);
    this.list({ name: file.name, games, more, truncated: file.size > MAX_FILE_BYTES });
    this.chooseFirst();
  }

  #applyFilter() {
    const words = splitWords(field("games-filter").value.toLowerCase());
    const isOfKind = KINDS[field("games-kind").value];
    this.#matching = this.#entries.filter((entry) => isOfKind(entry) && hasWords(entry, words));
    this.#showPageOf(0);
  }

  /** @param {number} index An index in `#matching`. */
  #showPageOf(index) {
    this.#first = index - (index % ROWS_PER_PAGE);
    const total = this.#matching.length;
    const end = Math.min(this.#first + ROWS_PER_PAGE, total);
    this.#rows.replaceChildren(...this.#matching.slice(this.#first, end).map(makeRow));
    byId("games-scroller").scrollTop = 0;
    byId("games-count").textContent = total ? `${formatted(this.#first + 1)}–${formatted(end)} of ${formatted(total)}` : "No game matches";
    setEnabled("games-previous", this.#first > 0);
    setEnabled("games-next", end < total);
    this.#markRows();
  }

  /** Tab stops at one row only; the arrow keys reach the others. Returns that row's button. */
  #markRows() {
    const rows = [...this.#rows.children];
    const current = rows.find((row) => this.#entryAt(row) === this.#chosen);
    for (const row of rows) {
      row.setAttribute("aria-current", String(row === current));
      row.querySelector("button")?.setAttribute("tabindex", row === (current ?? rows[0]) ? "0" : "-1");
    }
    return current?.querySelector("button");
  }

  /** @param {Entry | undefined} entry */
  #mark(entry) {
    const hadFocus = this.#rows.contains(document.activeElement);
    this.#chosen = entry;
    const index = entry ? this.#matching.indexOf(entry) : -1;
    if (index >= 0 && (index < this.#first || index >= this.#first + ROWS_PER_PAGE)) this.#showPageOf(index);
    const button = this.#markRows();
    if (hadFocus) button?.focus();
  }

  /** @param {Entry | undefined} entry */
  #choose(entry) {
    if (!entry) return undefined;
    this.#mark(entry);
    return this.showGame(entry);
  }

  /** @type {(target: EventTarget?) => Entry | undefined} */
  #entryAt(target) {
    return this.#entries[Number(/** @type {Element} */ (target).closest("tr")?.dataset.number) - 1];
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const focused = this.#entryAt(event.target);
    if (!step || !focused) return;
    event.preventDefault();
    this.#choose(this.#matching[this.#matching.indexOf(focused) + step]);
  }
}

/** A record is saved as it was opened, whatever moves have been tried in it.
 * @type {(session: Session, names: string[]) => Promise<void>} */
export async function saveGame({ game, players, record }, names) {
  const [white, black] = record ? players.map(({ name }) => name) : names;
  const { pgn } = await post("save", { ...game, ...record, white, black });
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  makeElement("a", { href, download: "game.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** The tags of a game, as a record keeps them. @param {Entry} entry */
export const tagsOf = ({ event, date, round, result, termination, forfeit }) => ({
  event: event || "?",
  date: date || "????.??.??",
  round,
  result: ["1-0", "0-1", "1/2-1/2"].includes(result) ? result : "*",
  termination,
  reason: forfeit,
});
