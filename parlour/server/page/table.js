// A seat at a table: the conversation, and what lies beside it.

/** @import { Link } from "./link.js" */
/** @import { Line, Scene, Update } from "./types.js" */
import { Board } from "./board.js";
import { showHand, showOffers } from "./cards.js";
import { raceChart } from "./charts.js";
import { art, field, part, set, useInitials } from "./dom.js";
import { offerToListen } from "./ears.js";
import { showInvitation } from "./invitation.js";
import { Notebook } from "./notebook.js";
import { Panels } from "./panels.js";
import { showPlayers } from "./players.js";
import { playSounds } from "./sounds.js";
import { OWN_WORDS, recall, tell } from "./talk.js";
import { Voice } from "./voice.js";
import { word } from "./words.js";

const SETTLING = 150; // milliseconds: a screen reader must meet the log before there is anything in it

export class Table {
  #isFresh = true;
  #voice = new Voice();
  #panels = new Panels();
  #board = new Board((sentence) => this.touch(sentence));
  #notebook = new Notebook((sentence) => this.touch(sentence));
  #lastTyped = "";

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
    part("entrance").remove();
    part("notice").textContent = "";
    part("table").hidden = false;
    document.body.classList.add("seated");
    part("chat").append(art("chat"));
    this.#listen();
    if (matchMedia("(pointer: coarse)").matches) part("offers").focus();
    else field("line").focus();
  }

  /**
   * A second touch while the first is on its way would be meant for a moment that has passed.
   * @param {string} sentence
   */
  touch(sentence) {
    this.#voice.hush();
    if (!this.link.isBusy) this.link.say(sentence, false);
  }

  /** @param {Update} update */
  async show(update) {
    const { scene, preferences } = update;
    let { lines } = update;
    this.#draw(update);
    if (this.#isFresh) {
      const latest = lines.findLastIndex((line) => line.speaker === OWN_WORDS);
      recall(lines.slice(0, latest + 1), scene);
      [lines, this.#isFresh] = [lines.slice(latest + 1), false];
      await new Promise((resolve) => setTimeout(resolve, SETTLING));
    }
    for (const line of lines) this.#point(line, scene);
    tell(lines, scene);
    playSounds(lines, preferences);
    this.#voice.read(lines, preferences);
  }

  close() {
    for (const id of ["offers", "saying"]) part(id).hidden = true;
  }

  /** @param {Update} update */
  #draw(update) {
    const { scene, preferences, bar } = update;
    const say = (/** @type {string} */ sentence) => this.touch(sentence);
    const isAwaited = scene.game?.awaited === scene.me && scene.people.length > 1;
    document.title = isAwaited ? "● Parlour" : "Parlour";
    part("bar").textContent = bar.replaceAll(" | ", " · ");
    set(part("voice"), { "aria-pressed": String(preferences.speak) });
    part("chat").hidden = scene.people.length < 2;
    this.#setChat(this.#isChat && !part("chat").hidden);
    part("invite").hidden = scene.situation === "companion";
    useInitials(scene.initials);
    showPlayers(scene, say);
    showOffers(scene, say);
    showInvitation(update);
    this.#panels.suit(scene);
    if (!scene.game) return;
    if (scene.game.kind !== "companion") this.#board.show(scene, scene.game);
    this.#notebook.show(scene, scene.game);
    showHand(scene, scene.game, say);
  }

  /**
   * Brings into view whatever a line speaks of.
   * @param {Line} line
   * @param {Scene} scene
   */
  #point({ chart, cue }, scene) {
    if (chart?.kind === "race") part("chart").replaceChildren(raceChart(chart.left, scene));
    if (chart && chart.kind !== "odds") this.#panels.open(chart.kind === "map" ? "board" : chart.kind);
    if (cue === "invitation") this.#panels.open("invitation");
  }

  get #isChat() {
    return part("chat").getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} isChat */
  #setChat(isChat) {
    set(part("chat"), { "aria-pressed": String(isChat), title: word("chat") });
    set(part("line"), { placeholder: word(isChat ? "chat_placeholder" : "placeholder") });
  }

  /** @param {string} text */
  #say(text) {
    this.#voice.hush();
    if (text.trim() || !this.#isChat) this.link.say(text, this.#isChat);
  }

  #listen() {
    const line = field("line");
    part("saying").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#say(line.value);
      [this.#lastTyped, line.value] = [line.value || this.#lastTyped, ""];
    });
    line.addEventListener("keydown", (event) => {
      if (event.key === "ArrowUp" && !line.value) line.value = this.#lastTyped;
    });
    document.addEventListener("keydown", () => this.#voice.hush());
    part("chat").addEventListener("click", () => this.#setChat(!this.#isChat));
    part("help").addEventListener("click", () => this.touch(word("say.help")));
    part("invite").addEventListener("click", () => this.touch(word("say.invite")));
    part("voice").addEventListener("click", () => {
      this.touch(word(part("voice").getAttribute("aria-pressed") === "true" ? "say.hush" : "say.speak"));
    });
    offerToListen(
      () => this.#voice.hush(),
      (text) => this.#say(text),
    );
  }
}
