// Stores the page's whole state in the address, after the #, so that a reload loses nothing.
/** @import {Setup, State} from "./types.js" */

/** Reads the state from an address. An empty hash gives the server's first game.
 * @type {(setup: Setup, hash?: string) => State} */
export function readAddress(setup, hash = location.hash) {
  const parameters = new URLSearchParams(hash.slice(1));
  /** @type {(key: string, fallback: number, max: number) => number} */
  const readNumber = (key, fallback, max) =>
    /^\d+$/.test(parameters.get(key) ?? "") ? Math.min(Number(parameters.get(key)), max) : fallback;
  const game = {
    rules: parameters.get("rules") ?? "nim",
    misere: ["1", "true"].includes(parameters.get("misere") ?? ""),
    maxTake: Number(parameters.get("max") ?? 0),
    position: parameters.get("position") ?? "startpos",
    moves: parameters.get("moves") ?? "",
    ply: readNumber("ply", 2 ** 31 - 1, 2 ** 31 - 1),
  };
  if (Number.isNaN(game.maxTake)) game.maxTake = -1; // The server refuses this, with a clear message.
  const players = [1, 2].map((n) => ({
    engine: (parameters.get(`p${n}`) ?? (n === 1 ? "person" : "0")) === "person" ? null : readNumber(`p${n}`, 0, setup.engines.length - 1),
    skill: readNumber(`skill${n}`, setup.skill, 20),
    name: (parameters.get(`name${n}`) ?? "").slice(0, 100),
  }));
  return { game: hash.length > 1 ? game : setup.game, players, pace: readNumber("pace", 600, 10000), learn: parameters.has("learn") };
}

/** @param {State} state */
export function writeAddress({ game, players, pace, learn }) {
  const address = new URLSearchParams({ rules: game.rules, position: game.position });
  if (game.misere) address.set("misere", "1");
  if (game.maxTake) address.set("max", String(game.maxTake));
  if (game.moves) address.set("moves", game.moves);
  if (game.moves) address.set("ply", String(game.ply));
  players.forEach(({ engine, skill, name }, side) => {
    address.set(`p${side + 1}`, String(engine ?? "person"));
    if (engine !== null) address.set(`skill${side + 1}`, String(skill));
    if (name) address.set(`name${side + 1}`, name);
  });
  address.set("pace", String(pace));
  if (learn) address.set("learn", "1");
  history.replaceState(null, "", `#${address.toString().replaceAll("%2F", "/")}`);
}
