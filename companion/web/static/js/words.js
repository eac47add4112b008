// Every sentence of the pages passes through here. `pybabel extract` finds them by the names `_`, `ngettext` and
// `pgettext`, so each takes a whole sentence as one plain string, with its arguments named in braces.

/** @typedef {Record<string, string | number>} Arguments */

export const language = document.documentElement.lang;

const NUMBERS = new Intl.NumberFormat(language);
const SIGNED = new Intl.NumberFormat(language, { signDisplay: "exceptZero" });
const PLURALS = new Intl.PluralRules(language);
const LISTS = new Intl.ListFormat(language === "en" ? "en-GB" : language); // no comma before the last "and"

export const number = (/** @type {number} */ value) => NUMBERS.format(value);
export const signed = (/** @type {number} */ value) => SIGNED.format(value);
export const list = (/** @type {string[]} */ items) => LISTS.format(items);

/** Whole sentences, one after another. @param {(string | false | null | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {string} text @param {Arguments} [values] */
export function _(text, values = {}) {
  return text.replace(/\{(\w+)\}/g, (_placeholder, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });
}

/** `count` is also an argument. @param {string} one @param {string} many @param {number} count @param {Arguments} [values] */
export function ngettext(one, many, count, values = {}) {
  const text = PLURALS.select(count) === "one" ? one : many;
  return _(text, { count, ...values });
}

/** For English that is the same in two places where other languages may differ.
 * @param {string} _context @param {string} text @param {Arguments} [values] */
export const pgettext = (_context, text, values) => _(text, values);
