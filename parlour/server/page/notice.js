// A word from the page itself, and not from the game.

import { part } from "./dom.js";

const SHOWN_FOR = 6000; // milliseconds
let timer = 0;

/**
 * @param {string} text
 * @param {boolean} [stays]
 */
export function notify(text, stays = false) {
  const notice = part("notice");
  if (notice.textContent !== text) notice.textContent = text;
  clearTimeout(timer);
  if (!stays) timer = setTimeout(() => (notice.textContent = ""), SHOWN_FOR);
}
