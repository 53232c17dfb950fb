// The odds and the race, drawn. The line that brings each one says the same in words.

/** @import { Scene } from "./types.js" */
import { html, svg } from "./dom.js";
import { capital, word } from "./words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 230, 34, 84, 12, 24];
const LABEL_GAP = 15;
const MOST_TICKS = 10;
const DASHES = ["", "7 4", "2 4", "12 4 2 4", "4 2", "1 6"]; // so that no line is known by its colour alone

/**
 * @param {Record<string, number>} chances
 * @param {Scene} scene
 */
export function oddsChart(chances, { kinds, names }) {
  const columns = Object.values(kinds).map((cards) => {
    const likely = cards.filter((card) => chances[card]).sort((one, other) => chances[other] - chances[one]);
    const bars = likely.map((card) => {
      const percent = chances[card] === 1 ? 100 : Math.min(Math.max(Math.round(100 * chances[card]), 1), 99);
      const bar = html("span", { class: "bar" }, capital(names[card].short), html("b", {}, `${percent}%`));
      bar.style.setProperty("--share", `${percent}%`);
      return bar;
    });
    return html("span", {}, ...bars);
  });
  return html("span", { class: "odds", "aria-hidden": "true" }, ...columns);
}

/**
 * On a logarithmic scale, since each clue takes a share of what is left.
 * @param {Record<string, number[]>} left
 * @param {Scene} scene
 */
export function raceChart(left, { me, names }) {
  const rounds = left[me].length - 1;
  const most = Math.max(...Object.values(left).flat(), 2);
  const x = (/** @type {number} */ round) => LEFT + ((WIDTH - LEFT - RIGHT) * round) / rounds;
  const y = (/** @type {number} */ count) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - Math.log(count) / Math.log(most));
  const chart = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  for (const count of [1, 3, 10, 30, 100].filter((each) => each <= most)) {
    chart.append(svg("path", { class: "rule", d: `M${LEFT} ${y(count)}H${x(rounds)}` }));
    chart.append(svg("text", { x: LEFT - 6, y: y(count) + 4, "text-anchor": "end" }, String(count)));
  }
  for (let round = 0; round <= rounds; round += Math.ceil(rounds / MOST_TICKS)) {
    chart.append(svg("text", { x: x(round), y: HEIGHT - 4, "text-anchor": "middle" }, String(round)));
  }
  let lowest = HEIGHT;
  const nearestFirst = Object.entries(left).sort(([, one], [, other]) => one[rounds] - other[rounds]);
  for (const [seat, counts] of nearestFirst) {
    const points = counts.map((count, round) => `${x(round)},${y(count)}`).join(" ");
    const dashes = DASHES[Object.keys(left).indexOf(seat)];
    lowest = Math.min(y(counts[rounds]) + 4, lowest - LABEL_GAP);
    const name = seat === me ? capital(word("you")) : names[seat].short;
    chart.append(svg("polyline", { points, "data-card": seat, "stroke-dasharray": dashes }));
    chart.append(svg("text", { x: x(rounds) + 8, y: lowest, class: "runner" }, `${name} ${counts[rounds]}`));
  }
  return chart;
}
