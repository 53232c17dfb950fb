// The game's short sounds, made from the notes that the server gives.

/** @import { Line, Preferences } from "./types.js" */
import { house } from "./words.js";

const BETWEEN = 0.09; // seconds

/** @type {AudioContext | undefined} */
let context;

/**
 * @param {Line[]} lines
 * @param {Preferences} preferences
 */
export function playSounds(lines, { sounds, screen_reader, speak, volume }) {
  const isOn = sounds ?? (screen_reader || speak);
  const names = lines.flatMap((line) => (isOn || line.cue === "sample" ? line.sounds : []));
  if (!names.length || !window.AudioContext) return;
  context ??= new AudioContext();
  let at = context.currentTime;
  for (const name of names) {
    for (const [frequency, milliseconds] of house.sounds[name]) {
      const [note, fade] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
      fade.gain.setValueAtTime((0.35 * volume) / 100, at).linearRampToValueAtTime(0, at + milliseconds / 1000);
      note.connect(fade).connect(context.destination);
      note.start(at);
      note.stop((at += milliseconds / 1000));
    }
    at += BETWEEN;
  }
}
