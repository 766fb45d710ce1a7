// Shows the page that the address names: #games, #entrant=NAME, #game=NUMBER&ply=N, or the standings.
import { byId } from "../../../web/page/common/dom.js";
import { entrantPage } from "./entrant.js";
import { describeSample, gamesPage } from "./games.js";
import { card, gameId, paragraph } from "./parts.js";
import { loadReplay, replayPage } from "./replay.js";
import { standingsPage } from "./standings.js";
/** @import {Page, Results} from "./types.js" */

/** @type {(title: string, text: string) => Page} */
const missingPage = (title, text) => ({ title, content: [card(title, paragraph(text))] });

/** @type {(results: Results, query: URLSearchParams) => Promise<Page & {goTo?: (ply: number) => void}>} */
async function choosePage(results, query) {
  if (query.has("game")) {
    const index = results.games.findIndex((_, i) => gameId(results, i) === query.get("game"));
    return index < 0 ? missingPage("No such game here", describeSample(results)) : replayPage(results, index, await loadReplay(results, index));
  }
  if (query.has("entrant")) {
    const index = results.entrants.findIndex(({ name }) => name === query.get("entrant"));
    return index < 0 ? missingPage("No such entrant", "The standings list every entrant.") : entrantPage(results, index);
  }
  return query.has("games") ? gamesPage(results, query) : standingsPage(results);
}

/** @param {Results} results */
async function showPage(results) {
  const address = location.hash;
  const query = new URLSearchParams(address.slice(1));
  const { title, content, goTo } = await choosePage(results, query);
  if (location.hash !== address) return; // The reader has moved on while a replay was loading.
  // Other managers write "?" for an event that has no name.
  const event = results.event && results.event !== "?" ? results.event : "Results";
  byId("event").textContent = event;
  document.title = `${title} – ${event}`;
  byId("to-standings").setAttribute("aria-current", address ? "false" : "page");
  byId("to-games").setAttribute("aria-current", query.has("games") ? "page" : "false");
  byId("page").replaceChildren(...content);
  goTo?.(Math.trunc(Number(query.get("ply"))) || 0);
  byId("page").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Presses the button, if any, that has this key as its shortcut. @param {KeyboardEvent} event */
function onShortcut(event) {
  const button = [...document.querySelectorAll("button")].find((each) => each.getAttribute("aria-keyshortcuts") === event.key);
  if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  button.click();
}

const { results: published } = /** @type {HTMLElement & {results: Results}} */ (byId("results-script"));
addEventListener("hashchange", () => showPage(published));
addEventListener("keydown", onShortcut);
showPage(published);
