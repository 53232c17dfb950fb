// Goes from the front door to a table, and passes on what the table sends.

/** @import { Arrival, Seating } from "./types.js" */
import { part, set } from "./dom.js";
import { showEntrance } from "./entrance.js";
import { keep, kept } from "./kept.js";
import { Link } from "./link.js";
import { notify } from "./notice.js";
import { Table } from "./table.js";
import { house, loadWords, nextLanguage, word } from "./words.js";

const code = location.pathname.split("/").pop() ?? "";
/** @type {Link | undefined} */
let link;
/** @type {Table | undefined} */
let table;
let arrivals = Promise.resolve(); // each waits for the one before, which may be fetching another language
let redraw = () => {};

/** @param {Seating} seating */
function connect(seating) {
  link?.close();
  keep({});
  link = new Link(
    code || "new",
    seating,
    (arrival) => (arrivals = arrivals.then(() => take(arrival)).catch(reportError)),
    (isInTouch) => notify(word(isInTouch ? "online" : "offline"), !isInTouch),
  );
}

/** @param {Arrival} arrival */
async function take(arrival) {
  if (arrival.type === "porch") {
    (redraw = () => showEntrance(connect, arrival))();
  } else if (arrival.type === "refusal") {
    notify(arrival.text, !arrival.reply);
    if (arrival.cause === "taken") connect({});
    else if (!arrival.reply) leave(arrival.cause === "replaced");
  } else if (link) {
    await setLanguage(arrival.preferences.lang).catch(reportError);
    keep({ preferences: arrival.preferences, table: arrival.code, suspect: arrival.suspect });
    if (!table) history.replaceState(null, "", arrival.code);
    table ??= new Table(link);
    await table.show(arrival);
    if (arrival.leaving) leave(true);
  }
}

/** @param {boolean} mayReturn */
function leave(mayReturn) {
  link?.close();
  table?.close();
  part("rejoin").hidden = !mayReturn;
  part("ways-back").hidden = !table && !code;
  if (table)
    part("ways-back")
      .querySelector(/** @type {"a"} */ ("a:not([hidden])"))
      ?.focus();
}

/** @param {string} language */
async function setLanguage(language) {
  await loadWords(language);
  set(part("language"), { lang: nextLanguage() }).textContent = house.languages[nextLanguage()];
}

part("language").addEventListener("click", async () => {
  if (table) return table.touch(house.asking_for[nextLanguage()]);
  await setLanguage(nextLanguage());
  keep({ preferences: { ...kept.preferences, lang: house.lang } });
  redraw();
});

await setLanguage(kept.preferences.lang ?? navigator.language.slice(0, 2));
keep({ preferences: { ...kept.preferences, lang: house.lang } });
if (code) connect({});
else (redraw = () => showEntrance(connect))();
