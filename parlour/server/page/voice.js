// Reads the game in the browser's voices, one for each character.

/** @import { Line, Preferences } from "./types.js" */
import { notify } from "./notice.js";
import { OWN_WORDS } from "./talk.js";
import { house, word } from "./words.js";

const USUAL_RATE = 180; // words a minute
// A browser does not say whose a voice is, so these are the names that systems give to women's.
const FEMALE = /female|woman|zira|hazel|susan|samantha|karen|moira|serena|tessa|kate|fiona|victoria|ioana|\+f\d/i;
const UNSPEAKABLE = /[^\p{L}\p{N}\s.,;:!?'’-]/gu; // anything else could be markup to one engine or another

export class Voice {
  #isOn = false;

  constructor() {
    // An iPhone speaks only once something has been said inside a tap.
    document.addEventListener("click", () => window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), {
      once: true,
    });
  }

  hush() {
    if (this.#isOn) window.speechSynthesis?.cancel();
  }

  /**
   * @param {Line[]} lines
   * @param {Preferences} preferences
   */
  read(lines, preferences) {
    const isChecking = lines.some((line) => line.cue === "sound_check");
    const isSwitchedOn = preferences.speak && !this.#isOn;
    this.#isOn = preferences.speak || isChecking;
    if (!this.#isOn) return;
    if (!window.speechSynthesis) return void (isSwitchedOn && notify(word("no_voice")));
    const samples = isChecking ? Object.entries(house.casts.uk) : [];
    const told = lines.filter((line) => line.speaker !== OWN_WORDS && line.cue !== "hush");
    for (const [speaker, text] of [...told.map((line) => [line.speaker, line.text]), ...samples]) {
      // Some voices stop after a quarter of a minute, so each sentence goes alone.
      for (const sentence of forTheEar(text).split(/(?<=[.?!]) /)) {
        speechSynthesis.speak(utterance(sentence, speaker, preferences));
      }
    }
  }
}

/** @param {string} text */
function forTheEar(text) {
  const spoken = Object.entries(house.pronounce).reduce((said, [from, to]) => said.replaceAll(from, to), text);
  return spoken.replace(UNSPEAKABLE, " ").replace(/\s+/g, " ").trim();
}

/**
 * @param {string} text
 * @param {string} speaker
 * @param {Preferences} preferences
 */
function utterance(text, speaker, { rate, volume, voice: chosen }) {
  const made = new SpeechSynthesisUtterance(text);
  const { pace } = house.voices[speaker];
  const pitch = speaker === "narrator" ? house.narrators[chosen - 1] : house.voices[speaker].pitch;
  made.onerror = ({ error }) => /^(synthesis|voice|language)-/.test(error) && notify(word("no_voice"));
  const voice = voiceOf(speaker, speaker === "narrator" ? chosen - 1 : 0);
  if (voice) made.voice = voice;
  return Object.assign(made, { lang: house.lang, pitch, rate: (pace * rate) / USUAL_RATE, volume: volume / 100 });
}

/**
 * A voice on another machine would be sent the player's cards, so one is used only where there is no other.
 * @param {string} speaker
 * @param {number} later how many voices to pass over
 */
function voiceOf(speaker, later) {
  const { is_female } = house.voices[speaker];
  const ours = speechSynthesis.getVoices().filter((voice) => voice.lang.startsWith(house.lang));
  const local = ours.filter((voice) => voice.localService);
  const alike = local.filter((voice) => FEMALE.test(voice.name) === is_female);
  const choice = [alike, local, ours].find((voices) => voices.length) ?? [];
  const peers = Object.keys(house.voices).filter((name) => house.voices[name].is_female === is_female);
  return choice.at((peers.indexOf(speaker) + later) % choice.length);
}
