// The hand, and the replies on offer. A touch on either says its sentence.

/** @import { Game, Say, Scene } from "./types.js" */
import { art, html, keyed, part, set } from "./dom.js";
import { capital, word } from "./words.js";

/**
 * @param {Say} say
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function sayingButton(say, className, ...children) {
  const button = html("button", { type: "button", class: className }, ...children);
  // The second click of a double one would land on whatever has taken this button's place.
  button.addEventListener("click", (event) => event.detail < 2 && say(button.dataset.say ?? ""));
  return button;
}

/**
 * @param {Scene} scene
 * @param {Say} say
 */
export function showOffers({ offers }, say) {
  keyed(part("offers"), offers, JSON.stringify, ({ card, label, is_cleared, say: sentence }) => {
    const button = sayingButton(say, is_cleared ? "cleared" : "", ...(card ? [art(card)] : []), capital(label));
    const name = is_cleared ? `${sentence}, ${word("ruled_out")}` : sentence;
    return set(button, { "data-say": sentence, "aria-label": card && name });
  });
}

/**
 * @param {Scene} scene
 * @param {Game} game
 * @param {Say} say
 */
export function showHand({ names }, { hand }, say) {
  const buttons = keyed(
    part("hand"),
    hand,
    ({ card }) => `${card} ${names[card].short}`,
    ({ card }) => sayingButton(say, "playing-card", art(card), html("span", {}, capital(names[card].short))),
  );
  hand.forEach(({ card, is_asked, say: sentence }, index) => {
    const label = is_asked && `${names[card].short}, ${word("asked_for")}`;
    set(buttons[index], { "data-say": sentence, "data-asked": is_asked, "aria-label": label, title: sentence });
  });
}
