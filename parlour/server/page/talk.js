// The conversation, for the eye in a log, and for a screen reader as one announcement for each reply.

/** @import { Line, Scene } from "./types.js" */
import { oddsChart } from "./charts.js";
import { art, html, part } from "./dom.js";
import { house } from "./words.js";

export const OWN_WORDS = "you";
const KEPT_REPLIES = 600;
const ANNOUNCED_FOR = 5000; // milliseconds, after which it is not met twice by one who reads the page
const NEAR_THE_END = 120; // pixels

/**
 * What was said before this page was opened. It can be read, but is not announced.
 * @param {Line[]} lines
 * @param {Scene} scene
 */
export function recall(lines, scene) {
  part("history").append(...lines.map((line) => paragraph(line, scene)));
  part("scroll").scrollTop = part("scroll").scrollHeight;
}

/**
 * @param {Line[]} lines
 * @param {Scene} scene
 */
export function tell(lines, scene) {
  if (!lines.length) return;
  const [log, scroll] = [part("log"), part("scroll")];
  const wasAtTheEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < NEAR_THE_END;
  const paragraphs = lines.map((line) =>
    line.speaker === OWN_WORDS ? unspoken("own", line.text) : paragraph(line, scene),
  );
  const decision = paragraphs.findLast((each) => each.matches(".turn, .card, .asks"));
  const gist = lines.findLast((line) => line.gist)?.gist;
  const reply = html("div", { class: "reply", lang: house.lang }, ...paragraphs);
  if (gist && decision && lines.some((line) => line.opens_turn)) {
    decision.before(unspoken("gist", gist));
  }
  if (lines.some((line) => line.cue === "clear")) [part("history"), log].forEach((each) => each.replaceChildren());
  log.append(reply);
  announce(lines.filter((line) => line.speaker !== OWN_WORDS));
  if (log.childElementCount > KEPT_REPLIES) log.firstElementChild?.remove();
  // A long reply is shown from its start, unless it ends in something to decide.
  if (wasAtTheEnd || lines[0].speaker === OWN_WORDS || decision) {
    scroll.scrollTop = decision ? scroll.scrollHeight : Math.min(scroll.scrollHeight, reply.offsetTop);
  }
}

/**
 * As a single text: Orca takes the paragraphs of one addition in any order.
 * @param {Line[]} lines
 */
function announce(lines) {
  const said = html("p", { lang: house.lang }, lines.map((line) => line.text).join(" "));
  part("announced").append(said);
  setTimeout(() => said.remove(), ANNOUNCED_FOR);
}

/**
 * For the eye alone. Some screen readers announce all the text in a log, hidden or not, so this has none.
 * @param {string} kind
 * @param {string} text
 */
function unspoken(kind, text) {
  return html("p", { class: kind, "aria-hidden": "true", "data-text": text });
}

/**
 * @param {Line} line
 * @param {Scene} scene
 */
function paragraph({ speaker, text, cue, opens_turn, chart }, scene) {
  const isSpeech = scene.kinds.suspect.includes(speaker);
  const kinds = [cue, speaker === OWN_WORDS && "own", isSpeech && "speech", opens_turn && "opens-turn"];
  const made = html("p", { class: kinds.filter(Boolean).join(" ") }, html("span", {}, `${text} `));
  if (isSpeech) made.prepend(art(speaker));
  if (chart?.kind === "odds") made.append(oddsChart(chart.chances, scene));
  return made;
}
