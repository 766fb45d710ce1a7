// The reader's place in a page, which must survive newer results, a reload, and going Back.
import { byId } from "../../../web/page/common/dom.js";

/**
 * @typedef {object} ReadingPlace
 * @property {number} top How far the page is scrolled.
 * @property {number[]} lefts How far each of its tables is.
 * @property {{href: string?, top: number}} [game] The first game in view. New ones may be listed above it.
 * @property {string} [focus] A selector for the link or filter that has the focus.
 */

/** @param {string} selector */
const findAll = (selector) => [...byId("page").querySelectorAll(selector)];

/** @param {string?} href */
const linkSelector = (href) => `a[href="${CSS.escape(href ?? "")}"]`;

/** @returns {ReadingPlace} */
export function findPlace() {
  const game = scrollY > 0 ? findAll(".list a").find((link) => link.getBoundingClientRect().top >= 0) : undefined;
  const [focused] = findAll("a:focus, select:focus");
  return {
    top: scrollY,
    lefts: findAll(".scrolling").map(({ scrollLeft }) => scrollLeft),
    game: game && { href: game.getAttribute("href"), top: game.getBoundingClientRect().top },
    focus: focused && (focused.id ? `#${focused.id}` : linkSelector(focused.getAttribute("href"))),
  };
}

/** @param {ReadingPlace} place */
export function returnTo({ top, lefts, game, focus }) {
  findAll(".scrolling").forEach((table, i) => (table.scrollLeft = lefts[i] ?? 0));
  const [link] = game ? findAll(linkSelector(game.href)) : [];
  scrollTo(0, game && link ? scrollY + link.getBoundingClientRect().top - game.top : top);
  const [focused] = focus ? findAll(focus) : [];
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}
