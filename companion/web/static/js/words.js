// Every sentence of the pages passes through here. Babel finds them by the names `_`, `ngettext` and
// `pgettext`, so each takes a whole sentence as one plain string, with its arguments named in braces.

/** @typedef {Record<string, string | number>} Arguments */

export const language = document.documentElement.lang;

/** @type {{texts: Record<string, string | string[]>, plurals: number[], languages: Record<string, string>, chosen: string}} */
const WORDS = JSON.parse(document.getElementById("words")?.textContent ?? "");
const TEXTS = new Map(Object.entries(WORDS.texts));

/** Each language by its own name, and the one chosen on this device, if any. */
export const { languages, chosen: chosenLanguage } = WORDS;

const NUMBERS = new Intl.NumberFormat(language);
const SIGNED = new Intl.NumberFormat(language, { signDisplay: "exceptZero" });
const LISTS = new Intl.ListFormat(language === "en" ? "en-GB" : language); // no comma before the last "and"

export const number = (/** @type {number} */ value) => NUMBERS.format(value);
export const signed = (/** @type {number} */ value) => SIGNED.format(value);
export const list = (/** @type {string[]} */ items) => LISTS.format(items);

/** Whole sentences, one after another. @param {(string | false | null | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {string} text @param {Arguments} [values] */
function filled(text, values = {}) {
  return text.replace(/\{(\w+)\}/g, (_placeholder, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });
}

/** @param {string} text @param {Arguments} [values] */
export const _ = (text, values) => filled(String(TEXTS.get(text) ?? text), values);

/** `count` is also an argument. @param {string} one @param {string} many @param {number} count @param {Arguments} [values] */
export function ngettext(one, many, count, values = {}) {
  const size = Math.abs(count);
  const translated = TEXTS.get(one)?.[WORDS.plurals[size < 100 ? size : 100 + (size % 100)]];
  return filled(translated || (size === 1 ? one : many), { count, ...values });
}

/** For English that is the same in two places where other languages may differ.
 * @param {string} context @param {string} text @param {Arguments} [values] */
export const pgettext = (context, text, values) =>
  filled(String(TEXTS.get(`${context}\u0004${text}`) ?? text), values);
