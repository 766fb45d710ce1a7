// Carries the game over a restart of the server. Each launch has a new token, so the user has to open
// the newly printed address, and that holds no game. The browser's storage fills the gap. It belongs
// to one port, and it never holds a token.
/** @import {Setup} from "./types.js" */

/**
 * @typedef {object} Note
 * @property {string} hash The page's address, from its #.
 * @property {string} [launch] The launch of the server under which the game was played.
 * @property {string} [flags] What the page can tell of that launch's command line.
 */

const KEY = "game";

/** @param {Setup} setup */
const flagsOf = ({ game, skill, engines, hasFile }) => JSON.stringify([game, skill, engines.length, hasFile]);

/** A browser may forbid storage or have no room in it. The page then works as before, without this.
 * @type {<Result>(action: () => Result) => Result | undefined} */
function ifPossible(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Notes the game in the page's address. `setup` is absent if the server has refused this page.
 * @param {Setup} [setup] */
export function noteGame(setup) {
  /** @type {Note} */
  const note = { hash: location.hash, launch: setup?.launch, flags: setup && flagsOf(setup) };
  ifPossible(() => {
    sessionStorage.setItem(KEY, JSON.stringify(note)); // For the new address when it is pasted into this tab.
    localStorage.setItem(KEY, JSON.stringify(note)); // For the tab that the server opens by itself.
  });
}

/** The hash of the game that a restart has interrupted, or "". A server that was started with other
 * flags is meant for another game. @param {Setup} setup */
export function interruptedGame(setup) {
  /** @type {Note?} */
  const note = ifPossible(() => JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null"));
  if (typeof note?.hash !== "string" || note.launch === setup.launch) return "";
  return (note.flags ?? flagsOf(setup)) === flagsOf(setup) ? note.hash : "";
}

// A game whose tab the user has closed is not offered to other tabs.
addEventListener("pagehide", () => ifPossible(() => {
  if (localStorage.getItem(KEY) === sessionStorage.getItem(KEY)) localStorage.removeItem(KEY);
}));
