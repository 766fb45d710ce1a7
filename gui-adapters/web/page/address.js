// The whole state lives after the # of the address, so a reload loses nothing.
/** @import {Setup, State} from "./types.js" */

/** @type {(setup: Setup, hash?: string) => State} */
export function readAddress(setup, hash = location.hash) {
  const given = new URLSearchParams(hash.slice(1));
  /** @type {(key: string, otherwise: number, max: number) => number} */
  const count = (key, otherwise, max) =>
    /^\d+$/.test(given.get(key) ?? "") ? Math.min(Number(given.get(key)), max) : otherwise;
  const game = {
    rules: given.get("rules") ?? "nim",
    misere: ["1", "true"].includes(given.get("misere") ?? ""),
    maxTake: Number(given.get("max") ?? 0),
    position: given.get("position") ?? "startpos",
    moves: given.get("moves") ?? "",
    ply: count("ply", 2 ** 31 - 1, 2 ** 31 - 1),
  };
  if (Number.isNaN(game.maxTake)) game.maxTake = -1; // for the server to refuse
  const players = [1, 2].map((n) => ({
    engine: (given.get(`p${n}`) ?? (n === 1 ? "person" : "0")) === "person" ? null : count(`p${n}`, 0, setup.engines.length - 1),
    skill: count(`skill${n}`, setup.skill, 20),
    name: (given.get(`name${n}`) ?? "").slice(0, 100),
  }));
  return { game: hash.length > 1 ? game : setup.game, players, pace: count("pace", 600, 10000), learn: given.has("learn") };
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
