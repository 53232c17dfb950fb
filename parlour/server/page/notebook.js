// The notebook. It is one stop for the Tab key, and the arrows move within it.

/** @import { Game, Say, Scene } from "./types.js" */
import { art, html, part, set } from "./dom.js";
import { capital, house, word } from "./words.js";

/** @type {Record<string, string>} */
const SIGNS = {
  unknown: "",
  holds: "✓",
  lacks: "–",
  has_seen: "○",
  one_of: "",
  ticked: "✓?",
  denied: "–?",
  guessed: "?",
};
/** @type {Record<string, string>} what a touch says, in each state: marks go round, and facts are asked about */
const NEXT = {
  open: "cross",
  crossed: "circle",
  circled: "rub_out",
  unknown: "tick",
  one_of: "tick",
  guessed: "tick",
  ticked: "deny",
  denied: "rub_out_for",
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Notebook {
  /** @type {HTMLButtonElement[][]} */
  #buttons = [];
  #shape = "";

  /** @param {Say} say */
  constructor(say) {
    const grid = part("grid");
    grid.addEventListener("click", ({ target }) => {
      const sentence = target instanceof Element && target.closest("button")?.dataset.say;
      if (sentence) say(capital(sentence));
    });
    grid.addEventListener("focusin", ({ target }) => {
      for (const button of this.#buttons.flat()) button.tabIndex = button === target ? 0 : -1;
    });
    grid.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      const [down, across] = ARROWS[event.key];
      const row = this.#buttons.findIndex((buttons) => buttons.some((button) => button === event.target));
      const column = this.#buttons[row].findIndex((button) => button === event.target);
      this.#buttons[row + down]?.[column + across]?.focus();
      event.preventDefault();
    });
  }

  /**
   * @param {Scene} scene
   * @param {Game} game
   */
  show(scene, { kind: played, columns, notebook, notes, seats }) {
    const others = columns.slice(1);
    const sizes = others.map((other) => seats.find((seat) => seat.suspect === other)?.cards ?? "");
    const shape = JSON.stringify([house.lang, others, sizes, scene.names]);
    if (shape !== this.#shape) this.#rule(scene, others, sizes);
    this.#shape = shape;
    Object.entries(notebook).forEach(([card, { standing, is_mine, cells }], row) => {
      const [name, ...squares] = this.#buttons[row];
      const { short, card: said } = scene.names[card];
      const state = is_mine ? "mine" : standing;
      set(name, { "data-state": state, "aria-label": `${short}: ${word(`standing.${state}`)}` });
      name.dataset.say = word(`say.${NEXT[state] ?? "about"}`, { card: said });
      cells.forEach(([kind, letters], column) => {
        const holder = scene.names[others[column]].short;
        const label = `${short}, ${holder}: ${word(`cell.${kind}`)} ${letters}`.trim();
        const square = set(squares[column], { "data-state": kind, "aria-label": label });
        // Said to the companion, "does not have" would be a fact and no mark.
        const next = played === "companion" && kind === "ticked" ? NEXT.denied : NEXT[kind];
        square.dataset.say = word(`say.${next ?? "who_has"}`, { card: said, holder });
        if (square.textContent !== letters + SIGNS[kind]) square.textContent = letters + SIGNS[kind];
      });
    });
    part("notes").hidden = !notes.length;
    part("notes").replaceChildren(...notes.map((note) => html("li", {}, note)));
  }

  /**
   * @param {Scene} scene
   * @param {string[]} others
   * @param {string[]} sizes
   */
  #rule({ kinds, names }, others, sizes) {
    this.#buttons = [];
    const heads = others.map((other, at) =>
      html(
        "th",
        { scope: "col" },
        art(other),
        html("small", {}, names[other].short),
        html("small", {}, word("holding", { count: sizes[at] })),
      ),
    );
    const bodies = Object.entries(kinds).map(([kind, cards]) => {
      const title = html("th", { scope: "rowgroup", colspan: others.length + 1, class: "kind" }, word(`kind.${kind}`));
      return html("tbody", {}, html("tr", {}, title), ...cards.map((card) => this.#row(names[card].short, others)));
    });
    part("grid").replaceChildren(html("thead", {}, html("tr", {}, html("td"), ...heads)), ...bodies);
    this.#buttons[0][0].tabIndex = 0;
    const key = Object.entries({ ...SIGNS, one_of: "a" }).filter(([kind, sign]) => sign && kind !== "guessed");
    part("key").replaceChildren(
      ...key.map(([kind, sign]) => html("li", {}, html("b", {}, sign), word(`cell.${kind}`))),
    );
  }

  /**
   * @param {string} name
   * @param {string[]} others
   */
  #row(name, others) {
    const [head, ...squares] = [capital(name), ...others.map(() => "")].map((text) =>
      html("button", { type: "button", tabindex: -1 }, text),
    );
    this.#buttons.push([head, ...squares]);
    return html("tr", {}, html("th", { scope: "row" }, head), ...squares.map((square) => html("td", {}, square)));
  }
}
