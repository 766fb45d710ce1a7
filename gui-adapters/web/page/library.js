// Opening and saving PGN files.
import { post } from "./api.js";
import { byId, field, makeElement, onPress } from "./dom.js";
/** @import {Game, Session} from "./types.js" */
/** @typedef {{white: string, black: string, round: string, result: string, forfeit: string, game?: Game, error?: string}} Entry */

const MAX_FILE_BYTES = 16 << 20;

/** Sets up the Open button and the list of a file's games. `showGame` is called with the chosen game.
 * @type {(showGame: (entry: Entry) => void, showError: (error: unknown) => void) => void} */
export function listenToLibrary(showGame, showError) {
  /** @type {Entry[]} */
  let entries = [];
  const [chooser, list] = [field("file"), field("games")];

  /** @param {File} file */
  async function open(file) {
    const { games, more } = await post("open", file.slice(0, MAX_FILE_BYTES));
    if (games.length === 0) throw new Error(`the file ${file.name} holds no PGN games`);
    const truncated = file.size > MAX_FILE_BYTES;
    // Where the file was truncated, its last game is probably incomplete.
    entries = truncated && !more && games.length > 1 ? games.slice(0, -1) : games;
    byId("library").hidden = false;
    byId("library-title").textContent = `${file.name}: ${more || truncated ? "the first " : ""}${entries.length} ${entries.length === 1 ? "game" : "games"}`;
    list.replaceChildren(...entries.map(({ white, black, result }, i) =>
      makeElement("option", { value: String(i) }, `${i + 1}. ${white} – ${black}, ${result}`)));
    list.value = "0";
    showGame(entries[0]);
  }

  onPress("open", () => chooser.click());
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) await open(chooser.files[0]).catch(showError);
    chooser.value = "";
  });
  list.addEventListener("change", () => showGame(entries[Number(list.value)]));
}

/** @type {(session: Session, names: string[]) => Promise<void>} */
export async function saveGame({ game, record }, [white, black]) {
  const { pgn } = await post("save", { ...game, moves: record?.moves ?? game.moves, white, black });
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  makeElement("a", { href, download: "game.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
