// The page's own words, in the language of its seat.

/** @import { House } from "./types.js" */
import { set } from "./dom.js";

/** @type {House} */
export let house;

/** @param {string} language any but ours gives English */
export async function loadWords(language) {
  if (house?.lang === language) return;
  house ??= await fetched("en");
  if (house.lang !== language && language in house.languages) house = await fetched(language);
  document.documentElement.lang = house.lang;
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = word(element.getAttribute("data-word") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    set(element, { "aria-label": word(element.getAttribute("data-label") ?? "") });
  }
}

/**
 * @param {string} language
 * @returns {Promise<House>}
 */
async function fetched(language) {
  return (await fetch(`words/${language}.json`)).json();
}

/**
 * @param {string} key a line under [page] in voices/<language>/page.toml
 * @param {Record<string, string | number>} [slots]
 */
export function word(key, slots = {}) {
  return house.words[key].replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot]));
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function nextLanguage() {
  const codes = Object.keys(house.languages);
  return codes[(codes.indexOf(house.lang) + 1) % codes.length];
}
