// Who is playing, whose turn it is, and who is away.

/** @import { Person, Say, Scene } from "./types.js" */
import { art, html, keyed, part, set } from "./dom.js";
import { capital, word } from "./words.js";

/**
 * @param {Scene} scene
 * @param {Say} say
 */
export function showPlayers(scene, say) {
  const { game, people, names } = scene;
  const [me] = people;
  const seated = (game?.seats ?? []).map(({ suspect }) => {
    const person =
      suspect === scene.me ? me : people.slice(1).find((one) => one.is_dealt_in && one.suspect === suspect);
    return { suspect, person };
  });
  const waiting = people.filter((person) => !game || !person.is_dealt_in);
  const players = [...seated, ...waiting.map((person) => ({ suspect: person.suspect, person }))];
  const shown = players.map(({ suspect, person }) => ({
    suspect,
    title: person?.name || capital(names[suspect].short),
    role: [person?.name && names[suspect].short, ...roles(scene, suspect, person)].filter(Boolean).join(", "),
    isAwaited: game?.awaited === suspect && person?.is_dealt_in !== false,
    removal: me?.is_host && person && person !== me ? word("say.remove", { holder: names[suspect].short }) : "",
  }));
  keyed(part("seats"), shown, JSON.stringify, ({ suspect, title, role, isAwaited, removal }) => {
    const words = html("span", {}, html("b", {}, html("bdi", {}, title)), " ", html("small", {}, role));
    const seat = html("li", { "aria-current": isAwaited && "true" }, art(suspect), words);
    if (removal) {
      const button = seat.appendChild(set(html("button", { type: "button" }, "×"), { "aria-label": removal }));
      button.addEventListener("click", () => say(removal));
    }
    return seat;
  });
}

/**
 * @param {Scene} scene
 * @param {string} suspect
 * @param {Person} [person]
 */
function roles({ game, people }, suspect, person) {
  const isWaiting = game && person?.is_dealt_in === false;
  const keys = {
    you: person && person === people[0],
    computer: !person && game?.kind === "game",
    host_role: !game && person?.is_host,
    stood_in: person?.has_stand_in,
    away: person?.is_away && !person.has_stand_in,
    next_deal: isWaiting,
    out: !isWaiting && game?.seats.some((seat) => seat.suspect === suspect && seat.is_out),
    won: !isWaiting && game?.winner === suspect,
    to_play: !isWaiting && game?.awaited === suspect,
  };
  return Object.entries(keys).flatMap(([key, holds]) => (holds ? [word(key)] : []));
}
