// What this browser remembers: the secret that its seats are known by, and how its player likes to play.

/** @import { Kept } from "./types.js" */

const NAME = "parlour-1"; // the number is the format's version

export function secret() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {Partial<Kept>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(NAME) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {Kept} */
export const kept = { key: secret(), preferences: { rounds: true, coach: true }, ...stored() };

/** @param {Partial<Kept>} changes */
export function keep(changes) {
  Object.assign(kept, stored(), changes); // another tab may have written since
  try {
    localStorage.setItem(NAME, JSON.stringify(kept));
  } catch {
    // With storage forbidden, the seat lasts as long as the page.
  }
}
