// What lies beside the conversation. A wide window shows it all; a narrow one, the panel that was chosen.

/** @import { Scene } from "./types.js" */
import { html, keyed, part, set } from "./dom.js";
import { word } from "./words.js";

const ALL = ["invitation", "race", "board", "cards", "notebook"];
const PASSING = ["invitation", "race"]; // there only once they have been asked for

export class Panels {
  /** @type {string[]} */
  #usual = [];
  #asked = "";
  #chosen = "";
  #situation = "";

  /** @param {Scene} scene */
  suit({ game, situation, people: [me] }) {
    const before = me ? ["invitation"] : [];
    const usual = !game ? before : game.kind === "game" ? ["board", "cards", "notebook"] : ["cards", "notebook"];
    const hasMovedOn = situation !== this.#situation && situation !== "answer";
    if (hasMovedOn) this.#asked = "";
    if (usual.join() !== this.#usual.join() || (this.#chosen && ![...usual, this.#asked].includes(this.#chosen))) {
      this.#chosen = matchMedia("(min-width: 48rem)").matches || (!game && me?.is_host) ? (usual[0] ?? "") : "";
    }
    [this.#usual, this.#situation] = [usual, situation];
    this.#draw();
  }

  /** @param {string} name */
  open(name) {
    if (PASSING.includes(name)) this.#asked = name;
    this.#chosen = name;
    this.#draw();
  }

  #draw() {
    const there = ALL.filter((name) => name === this.#asked || this.#usual.includes(name));
    for (const name of ALL) set(part(name), { hidden: !there.includes(name), "data-chosen": name === this.#chosen });
    set(part("table"), { "data-panel": this.#chosen });
    const tabs = keyed(
      part("tabs"),
      there,
      (name) => name,
      (name) => this.#tab(name),
    );
    tabs.forEach((tab, index) => {
      set(tab, { "aria-expanded": String(there[index] === this.#chosen) });
      if (tab.textContent !== word(there[index])) tab.textContent = word(there[index]);
    });
  }

  /** @param {string} name */
  #tab(name) {
    const tab = html("button", { type: "button", "aria-controls": name });
    tab.addEventListener("click", () => {
      this.#chosen = this.#chosen === name ? "" : name;
      this.#draw();
      part("scroll").scrollTop = part("scroll").scrollHeight;
    });
    return tab;
  }
}
