// Text only ever reaches the page as text nodes.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @type {(id: string, enabled: boolean) => void} */
export const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", String(!enabled));

/** @type {(id: string, action: () => unknown) => void} */
export const onPress = (id, action) =>
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") !== "true" && action());

/** @param {string} text */
export const words = (text) => text.split(" ").filter(Boolean);

/** @param {string} text */
export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
