// The socket to a table. It comes back by itself, and sends a line again until that has been answered.

/** @import { Arrival, Seating } from "./types.js" */
import { kept, secret } from "./kept.js";
import { house } from "./words.js";

const FIRST_PAUSE = 150; // milliseconds
const LONGEST_PAUSE = 3000;
const PATIENCE = 8000; // a phone can lose its socket without a word
const PASSING = ["too_fast", "too_many_sockets"];

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {{ type: "say", id: string, text: string, after: number, chat: boolean }[]} */
  #unanswered = [];
  #after = 0;
  #pause = FIRST_PAUSE;
  #timer = 0;
  #isSeated = false;
  #isClosed = false;

  /**
   * @param {string} code
   * @param {Seating} seating
   * @param {(arrival: Arrival) => void} onArrival
   * @param {(isInTouch: boolean) => void} onTouch
   */
  constructor(code, seating, onArrival, onTouch) {
    this.code = code;
    this.seating = seating;
    this.onArrival = onArrival;
    this.onTouch = onTouch;
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    window.addEventListener("pageshow", (event) => event.persisted && this.#connect());
    window.addEventListener("online", () => this.#connect());
    this.#connect();
  }

  get isBusy() {
    return this.#unanswered.length > 0;
  }

  /**
   * @param {string} text
   * @param {boolean} chat
   */
  say(text, chat) {
    const cut = [...text].slice(0, house.longest_line + 1).join(""); // enough for the table to refuse it
    this.#unanswered.push({ type: "say", id: secret(), text: cut, after: this.#after, chat });
    if (this.#unanswered.length === 1) this.#send();
  }

  close() {
    this.#isClosed = true;
    this.#drop();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#isSeated = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #next(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #connect() {
    if (this.#isClosed) return;
    this.#drop();
    const url = new URL(`socket/${encodeURIComponent(this.code)}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onopen = () => {
      const { key, preferences } = kept;
      const from = { after: this.#after, pending: this.#unanswered[0]?.id };
      const hello = { type: "hello", version: house.version, client: "page", key, preferences };
      socket.send(JSON.stringify({ ...hello, ...from, ...this.seating }));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#next(PATIENCE, () => this.#retry());
  }

  #retry() {
    this.#drop();
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
    if (this.#pause === LONGEST_PAUSE) this.onTouch(false);
    this.#next(this.#pause * (0.5 + Math.random() / 2), () => this.#connect());
  }

  #send() {
    if (!this.#isSeated) return;
    clearTimeout(this.#timer);
    if (!this.isBusy) return;
    this.#socket?.send(JSON.stringify(this.#unanswered[0]));
    this.#next(PATIENCE, () => this.#connect());
  }

  /** @param {Arrival} arrival */
  #receive(arrival) {
    if (arrival.type === "refusal" && PASSING.includes(arrival.cause)) {
      if (arrival.reply) this.#next(FIRST_PAUSE, () => this.#send());
      return;
    }
    if (arrival.type === "porch" || (arrival.type === "refusal" && !arrival.reply)) {
      this.close();
    } else {
      const isAnswered = arrival.reply === this.#unanswered[0]?.id;
      const isFirst = !this.#isSeated;
      if (isAnswered) this.#unanswered.shift();
      if (arrival.type === "update") [this.code, this.#after, this.seating] = [arrival.code, arrival.last, {}];
      if (this.#pause === LONGEST_PAUSE) this.onTouch(true);
      [this.#isSeated, this.#pause] = [true, FIRST_PAUSE];
      if (isAnswered || isFirst) this.#send();
    }
    this.onArrival(arrival);
  }
}
