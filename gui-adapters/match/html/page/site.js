// Shows the page that the address names: #games, #entrant=NAME, #game=NUMBER&ply=N, or the standings.
// It also watches for newer results.
import { byId } from "../../../web/page/common/dom.js";
import { entrantPage } from "./entrant.js";
import { describeSample, gamesPage } from "./games.js";
import { card, gameId, loadData, paragraph } from "./parts.js";
import { findPlace, returnTo } from "./place.js";
import { loadReplay, replayPage } from "./replay.js";
import { standingsPage } from "./standings.js";
/** @import {Page, Results} from "./types.js" */

/** A match that has stopped may be resumed, so its site is still watched, if seldom. */
const POLL_MS = { running: 2000, stopped: 30000 };
/** Browsers limit how often the history may be changed. */
const SAVE_DELAY_MS = 200;

let { results: published, stamp: publishedStamp } = /** @type {HTMLElement & {results: Results, stamp: string}} */ (byId("results-script"));
/** The page on show, or undefined while the next one loads. @type {Page | undefined} */
let shownPage;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let saveTimer;

/** Returns whether there were newer results. The queries keep a cache from answering. */
async function loadResults() {
  const { stamp } = await loadData(`stamp.js?${Date.now()}`);
  if (!stamp || stamp === publishedStamp) return false;
  const latest = await loadData(`results.js?${stamp}`);
  if (!latest.results || !latest.stamp) return false;
  [published, publishedStamp] = [latest.results, latest.stamp];
  return true;
}

/** @type {(title: string, text: string) => Page} */
const missingPage = (title, text) => ({ title, content: [card(title, paragraph(text))] });

/** @type {(query: URLSearchParams) => Promise<Page>} */
async function choosePage(query) {
  const results = published;
  if (query.has("game")) {
    const index = results.games.findIndex((_, i) => gameId(results, i) === query.get("game"));
    if (index < 0) return missingPage("No such game here", describeSample(results));
    const replay = await loadReplay(results, index);
    // A running match removes the files that its latest results no longer name.
    return replay === undefined && ((await loadResults()) || results !== published) ? choosePage(query) : replayPage(results, index, replay);
  }
  if (query.has("entrant")) {
    const index = results.entrants.findIndex(({ name }) => name === query.get("entrant"));
    return index < 0 ? missingPage("No such entrant", "The standings list every entrant.") : entrantPage(results, index);
  }
  return query.has("games") ? gamesPage(results, query) : standingsPage(results);
}

/** @param {import("./place.js").ReadingPlace?} place Null for the top of the page. */
async function showPage(place) {
  const address = location.hash;
  const query = new URLSearchParams(address.slice(1));
  shownPage = undefined;
  const page = await choosePage(query);
  if (location.hash !== address) return; // The reader has moved on while a replay was loading.
  shownPage = page;
  // Other managers write "?" for an event that has no name.
  const event = published.event && published.event !== "?" ? published.event : "Results";
  byId("event").textContent = event;
  document.title = `${page.title} – ${event}`;
  byId("to-standings").setAttribute("aria-current", address ? "false" : "page");
  byId("to-games").setAttribute("aria-current", query.has("games") ? "page" : "false");
  byId("page").replaceChildren(...page.content);
  page.goTo?.(Math.trunc(Number(query.get("ply"))) || 0);
  if (!place) byId("page").focus({ preventScroll: true });
  returnTo(place ?? { top: 0, lefts: [] });
}

function savePlace() {
  clearTimeout(saveTimer);
  if (shownPage) history.replaceState(findPlace(), "");
}

async function poll() {
  // Drawing the page anew would drop the text that the reader has selected.
  if (!document.hidden && !getSelection()?.toString() && (await loadResults()) && shownPage) {
    const place = findPlace();
    if (shownPage.update) {
      shownPage.update(published);
      returnTo(place);
    } else {
      await showPage(place);
    }
  }
  setTimeout(poll, published.running ? POLL_MS.running : POLL_MS.stopped);
}

/** Presses the button, if any, that has this key as its shortcut. @param {KeyboardEvent} event */
function onShortcut(event) {
  const button = [...document.querySelectorAll("button")].find((each) => each.getAttribute("aria-keyshortcuts") === event.key);
  if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  button.click();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", () => showPage(history.state));
addEventListener("keydown", onShortcut);
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && savePlace());
addEventListener("scroll", () => {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(savePlace, SAVE_DELAY_MS);
});
showPage(history.state).then(poll);
