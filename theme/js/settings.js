// What the build tells the page.

/**
 * @typedef {object} Settings
 * @property {string} book the book's id
 * @property {string | null} lesson the page's id
 * @property {string} root the way to the top of the site
 * @property {import("./python/client.js").Config} python for the page's demos and marking
 * @property {Pick<import("./python/client.js").Config, "folder" | "files">} cells how theirs differs
 * @property {string} syllabus the address of the list of lessons and their items
 * @property {string} scheduler that of spaced review's zip, if the book has questions
 * @property {number} soonest_review milliseconds after an answer
 * @property {string[]} packages the book's own, which the bundles hold
 * @property {boolean} is_long whether the contents open over the page
 * @property {boolean} preview whether `tinkerbook serve` is serving the page
 * @property {number} volumes how many search indexes follow the first, in a very long book
 * @property {Record<string, string>} text
 * @property {Record<string, string>} words Python's messages
 */

/** @type {Settings} */
export const settings = JSON.parse(document.getElementById("tb-page")?.textContent ?? "{}");

/**
 * A piece of interface text, with its blanks filled.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  return (settings.text[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}
