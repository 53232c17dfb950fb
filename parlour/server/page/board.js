// The plan of the house. It is drawn for the eye, and a button over each room says the same in words.

/** @import { Game, Place, Say, Scene, Square } from "./types.js" */
import { sayingButton } from "./cards.js";
import { art, html, part, set, svg } from "./dom.js";
import { capital, house, word } from "./words.js";

const TILE = 20;
const MARGIN = 0.4; // tiles round the edge
/** @type {Record<string, Square>} */
const WAYS = { north: [-1, 0], east: [0, 1], south: [1, 0], west: [0, -1] };

/** @param {Square[]} squares */
function box(squares) {
  const [rows, columns] = [0, 1].map((axis) => squares.map((square) => square[axis]));
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { top, left, height: Math.max(...rows) + 1 - top, width: Math.max(...columns) + 1 - left };
}

/** @param {Square[]} squares */
function floor(squares) {
  return squares.map(([row, column]) => `M${column * TILE} ${row * TILE}h${TILE}v${TILE}h${-TILE}z`).join("");
}

/**
 * One side of a square.
 * @param {Square} square
 * @param {Square} way
 */
function side([row, column], [down, across]) {
  return `M${(column + Math.max(across, 0)) * TILE} ${(row + Math.max(down, 0)) * TILE}${down ? "h" : "v"}${TILE}`;
}

/** @param {Square[]} squares */
function walls(squares) {
  const inside = new Set(squares.map(String));
  const outer = squares.flatMap((square) =>
    Object.values(WAYS).map((way) => !inside.has(`${square[0] + way[0]},${square[1] + way[1]}`) && side(square, way)),
  );
  return outer.filter(Boolean).join("");
}

export class Board {
  /** @type {Record<string, { shape: SVGElement, button: HTMLElement }>} */
  #rooms = {};
  /** @type {Record<string, SVGElement>} */
  #pieces = {};
  #squares = svg("g", { class: "squares" });
  #layer = svg("g");
  #centre = html("div", { class: "centre" });

  /** @param {Say} say */
  constructor(say) {
    const { width, height, corridor, rooms, doors } = house.board;
    const [across, down] = [width + 2 * MARGIN, height + 2 * MARGIN];
    const viewBox = [-MARGIN, -MARGIN, across, down].map((tiles) => tiles * TILE).join(" ");
    const plan = svg("svg", { viewBox, "aria-hidden": "true" });
    for (const shade of [0, 1]) {
      const squares = corridor.filter(([row, column]) => (row + column) % 2 === shade);
      plan.append(svg("path", { class: `tiles shade-${shade}`, d: floor(squares) }));
    }
    for (const [room, squares] of Object.entries(rooms)) {
      const { top, left, width: wide, height: high } = box(squares);
      const size = Math.min(2.3, high / 2.6) * TILE;
      const place = { x: (left + wide / 2) * TILE - size / 2, y: (top + high / 2 - 0.15) * TILE - size };
      const shape = svg("g", { class: "room", "data-room": room });
      shape.append(
        svg("path", { class: "floor", d: floor(squares) }),
        svg("path", { class: "walls", d: walls(squares) }),
      );
      shape.append(art(room, { ...place, width: size, height: size }));
      const button = sayingButton(say, "room-name");
      const shares = [(left + MARGIN) / across, (top + MARGIN) / down, wide / across, high / down];
      ["left", "top", "width", "height"].forEach((edge, at) => button.style.setProperty(edge, `${100 * shares[at]}%`));
      this.#rooms[room] = { shape, button };
      plan.append(shape);
    }
    const doorways = doors.map(([row, column, way]) => side([row, column], WAYS[way])).join("");
    plan.append(svg("path", { class: "doors", d: doorways }), this.#squares, this.#layer);
    part("plan").append(plan, this.#centre, ...Object.values(this.#rooms).map(({ button }) => button));
  }

  /**
   * @param {Scene} scene
   * @param {Game} game
   */
  show(scene, game) {
    for (const room of Object.keys(this.#rooms)) this.#showRoom(room, scene, game);
    for (const piece of Object.keys(game.places)) this.#showPiece(piece, scene, game);
    const dots = game.squares.map(([row, column]) => ({ cx: (column + 0.5) * TILE, cy: (row + 0.5) * TILE, r: 3 }));
    this.#squares.replaceChildren(...dots.map((dot) => svg("circle", dot)));
    const label = game.envelope
      ? `${word("envelope")}: ${game.envelope.map((card) => scene.names[card].the).join(", ")}`
      : word(game.throw ? "thrown" : "envelope", { throw: game.throw ?? 0 });
    const contents = game.throw
      ? [html("b", {}, String(game.throw))]
      : (game.envelope ?? ["envelope"]).map((each) => art(each));
    set(this.#centre, { role: "img", "aria-label": label }).replaceChildren(...contents);
  }

  /**
   * @param {string} room
   * @param {Scene} scene
   * @param {Game} game
   */
  #showRoom(room, { me, names }, { rooms, places }) {
    const { steps, is_in_reach, say } = rooms[room];
    const { shape, button } = this.#rooms[room];
    const pieces = Object.keys(places).filter((piece) => places[piece] === room && piece !== me);
    const passage = house.board.passages[room];
    const facts = [
      names[room].short,
      steps ? word("steps", { steps }) : word("you_are_here"),
      is_in_reach && word("in_reach"),
      passage && word("passage", { room: names[passage].short }),
      pieces.length > 0 && word("here", { pieces: pieces.map((piece) => names[piece].short).join(", ") }),
    ];
    const label = facts.filter(Boolean).join(". ");
    set(shape, { "data-reach": is_in_reach });
    set(button, { "aria-label": label, title: label, "data-say": say, "data-reach": is_in_reach });
    set(button, { "data-passage": Boolean(passage) });
    const name = capital(names[room].short);
    if (button.textContent !== name) button.replaceChildren(html("span", {}, name));
  }

  /**
   * @param {string} piece
   * @param {Scene} scene
   * @param {Game} game
   */
  #showPiece(piece, { me, names, kinds }, { places }) {
    const isToken = kinds.suspect.includes(piece);
    if (!this.#pieces[piece]) {
      const letters = svg("text", { y: 4 }, names[piece].short.slice(0, 2));
      const parts = isToken
        ? [svg("circle", { r: 11 }), letters]
        : [art(piece, { x: -10, y: -10, width: 20, height: 20 })];
      this.#pieces[piece] = svg("g", { class: isToken ? "token" : "weapon", "data-card": piece }, ...parts);
      this.#layer.append(this.#pieces[piece]);
    }
    const [row, column] = position(piece, places);
    set(this.#pieces[piece], { "data-mine": piece === me });
    this.#pieces[piece].style.transform = `translate(${column * TILE}px, ${row * TILE}px)`;
  }
}

/**
 * In a room, the pieces stand in a row under its name, and close up when it is crowded.
 * @param {string} piece
 * @param {Record<string, Place>} places
 */
function position(piece, places) {
  const place = places[piece];
  if (typeof place !== "string") return [place[0] + 0.5, place[1] + 0.5];
  const { top, left, width, height } = box(house.board.rooms[place]);
  const company = Object.keys(places).filter((other) => places[other] === place);
  const gap = Math.min(1.25, (width - 1.2) / company.length);
  const across = (company.indexOf(piece) - (company.length - 1) / 2) * gap;
  return [top + height / 2 + Math.min(1.9, height / 2 - 0.6), left + width / 2 + across];
}
