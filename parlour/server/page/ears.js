// Takes a spoken line, where the browser can listen. It first says where the sound may go.

/** @import { Recognition } from "./types.js" */
import { art, part, set } from "./dom.js";
import { keep, kept } from "./kept.js";
import { notify } from "./notice.js";
import { house, word } from "./words.js";

const SURE = 0.7;
const DOUBT = " (?)"; // the table then asks before it acts

/**
 * @param {() => void} hush so that the game cannot hear itself
 * @param {(text: string) => void} onHeard
 */
export function offerToListen(hush, onHeard) {
  const Listener = window.SpeechRecognition ?? window.webkitSpeechRecognition;
  if (!Listener || !isSecureContext) return;
  const button = set(part("listen"), { hidden: false, "aria-pressed": "false" });
  const dialog = /** @type {HTMLDialogElement} */ (part("microphone"));
  /** @type {Recognition | undefined} */
  let listening;

  const listen = () => {
    hush();
    listening = new Listener();
    listening.lang = navigator.languages.find((code) => code.startsWith(house.lang)) ?? house.lang;
    listening.onresult = ({ results }) => {
      const { transcript, confidence } = results[0][0];
      onHeard(transcript + (confidence > 0 && confidence < SURE ? DOUBT : "")); // 0 is where a browser gives none
    };
    listening.onerror = ({ error }) => error !== "aborted" && notify(word("listen_failed", { cause: error }));
    listening.onend = () => {
      listening = undefined;
      set(button, { "aria-pressed": "false" });
    };
    set(button, { "aria-pressed": "true" });
    listening.start();
  };

  button.append(art("microphone"));
  button.addEventListener("click", () =>
    listening ? listening.stop() : kept.mayListen ? listen() : dialog.showModal(),
  );
  part("refuse").addEventListener("click", () => dialog.close());
  part("agree").addEventListener("click", () => {
    dialog.close();
    keep({ mayListen: true });
    listen();
  });
}
