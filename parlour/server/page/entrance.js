// The front door: choosing a suspect, and then opening a table or joining one.

/** @import { Porch, Seating } from "./types.js" */
import { art, field, html, part, set } from "./dom.js";
import { keep, kept } from "./kept.js";
import { notify } from "./notice.js";
import { capital, house, word } from "./words.js";

const CODE = /^[B-DF-HJ-NP-TV-XZ]{6}$/;

/**
 * @param {(seating: Seating) => void} connect
 * @param {Porch} [porch] the table that the link leads to
 */
export function showEntrance(connect, porch) {
  const entrance = part("entrance");
  for (const each of entrance.querySelectorAll(porch ? ".opening" : ".joining")) each.remove();
  field("name").value ||= kept.preferences.name ?? "";
  if (porch) showInvitation(porch);
  else showChoices();
  const redraw = () => showSuspects(porch?.cast ?? house.casts[field("edition").value], porch?.free);
  if (!porch) part("edition").onchange = redraw;
  redraw();
  part("seating").onsubmit = (event) => {
    event.preventDefault();
    const way = event.submitter?.getAttribute("value");
    keep({ preferences: { ...kept.preferences, name: field("name").value.trim() } });
    connect({ sit: true, suspect: chosen(), opening: porch ? undefined : opening(way) });
  };
  entrance.hidden = false;
}

function chosen() {
  return part("suspects").querySelector(":checked")?.getAttribute("value") ?? undefined;
}

/**
 * @param {Record<string, string>} cast
 * @param {string[]} free
 */
function showSuspects(cast, free = Object.keys(cast)) {
  const wanted = [chosen(), kept.suspect].find((suspect) => suspect && free.includes(suspect)) ?? free[0];
  for (const label of part("suspects").querySelectorAll("label")) label.remove();
  for (const [value, name] of Object.entries(cast)) {
    const state = { checked: value === wanted, disabled: !free.includes(value) };
    const radio = html("input", { type: "radio", name: "suspect", value, ...state });
    part("suspects").append(html("label", {}, radio, art(value), html("span", {}, capital(name))));
  }
}

/** @param {Porch} porch */
function showInvitation({ cast, people, free, is_begun }) {
  const names = people.map(([name, suspect]) => (name ? `${name} (${cast[suspect]})` : cast[suspect]));
  const key = !free.length ? "full" : is_begun ? "invited_late" : "invited";
  set(part("invited"), { hidden: false }).textContent = word(key, { people: names.join(", ") });
}

function showChoices() {
  showOptions("level", house.levels, kept.level);
  showOptions("edition", house.editions, kept.edition);
  if (kept.table) {
    set(part("last-table"), { href: kept.table, hidden: false }).textContent = word("go_back", { code: kept.table });
  }
  part("by-code").onsubmit = (event) => {
    event.preventDefault();
    const code = field("code")
      .value.toUpperCase()
      .replace(/^.*\/|[\s-]/g, "");
    if (CODE.test(code)) location.assign(code);
    else notify(word("bad_code"));
  };
}

/**
 * @param {string} name
 * @param {string[]} values
 * @param {string} [remembered]
 */
function showOptions(name, values, remembered) {
  const chosen = field(name).value || remembered;
  const options = values.map((value) =>
    html("option", { value, selected: value === chosen }, word(`${name}s.${value}`)),
  );
  part(name).replaceChildren(...options);
}

/** @param {string | null | undefined} way */
function opening(way) {
  const settings = { level: field("level").value, edition: field("edition").value };
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  keep(settings);
  return {
    friends: way === "host" ? null : 0,
    settings,
    puzzle: way === "puzzle" ? today : null,
    companion: way === "companion",
  };
}
