"""Puts a line to the game at one of nine moments, and says what came of it. The lines are in `scenes/`."""

from support import DEAL, TESTS, new_game, text_of

from parlour.intents.theories import Accuse
from parlour.rules.events import Accused, Answered, Moved, Rolled, Suggested
from parlour.transcripts.play import PlayingBack, steps_in

ROUND = (
    "mustard show lounge; mustard roll; throw 12; mustard move dining_room; mustard suggest white spanner dining_room;"
    "green show white; white roll; throw 12; white move ballroom; white suggest plum spanner ballroom;"
    "green show spanner; green roll; throw 12; green move ballroom;"
)
A = []
B = [("go to the lounge", "throw 9")]
D = [*B, ("Plum with the rope", ROUND + "green suggest peacock candlestick ballroom")]
C = [
    *D,
    ("go to the dining room", "throw 6"),
    (
        "Peacock with the dagger",
        "mustard show dagger; mustard roll; throw 12; mustard move lounge; mustard suggest green candlestick lounge",
    ),
]
E = [*D, ("roll", "throw 6")]
F = [
    *D,
    (
        "go to the library",
        "throw 11; mustard roll; throw 12; mustard move lounge; mustard suggest white spanner lounge; green show white;"
        "white suggest plum spanner lounge; green show spanner;"
        "green roll; throw 12; green move conservatory; green suggest plum dagger conservatory; mustard show dagger",
    ),
]
G = [*B, ("Plum with the rope", ROUND + "green suggest scarlett revolver ballroom; mustard show scarlett")]
H = [*F, ("keep going", "throw 8"), ("Plum with the rope", "")]
SCENES = dict(zip("ABCDEFGHI", [A, B, C, D, E, F, G, H, [*H, ("I accuse", "")]], strict=True))


def rounds(language):
    """Each round's name, with its cases: the moment, the line, and what it should do."""
    for path in sorted((TESTS / "scenes" / language).iterdir()):
        lines = path.read_text("utf-8").splitlines()
        yield path.stem, [tuple(part.strip() for part in line.split("|", 2)) for line in lines]


def staged(scene, language):
    game = new_game(1, DEAL, level="easy")
    fate = game.table.referee.fate = PlayingBack()
    for line, steps in SCENES[scene]:
        fate.cue(steps_in(steps))
        game.say(line)
    game.table.prefer(game.seat, lang=language)
    fate.cue(["throw 12"] * (scene in "ADFG"))
    fate.choice = lambda _, usual: usual()
    return game


def played(scene, line, language):
    """What the line did, in the words of the cases, and the reply. A guess is "ask", like anything else that waits."""
    game = staged(scene, language)
    seat = game.table.seats[game.seat]
    start, turn, goal = len(seat.view.log), seat.public.turn, seat.dialogue.goal
    reply = text_of(game.say(line))
    events = [each for each in seat.view.log[start:] if each.turn == turn]
    question, plan, done = seat.dialogue.question, seat.dialogue.plan, []
    for event in events:
        if isinstance(event, Moved):
            done.append(f"move {seat.dialogue.goal or (event.to if isinstance(event.to, str) else goal)}")
        elif isinstance(event, Suggested):
            done.append(f"suggest {event.theory.suspect} {event.theory.weapon}")
        elif isinstance(event, Answered) and scene == "C":
            done.append(f"show {event.card}")
        elif isinstance(event, Accused):
            done.append("yes")
    done += [f"suggest {plan.suspect} {plan.weapon}"] if plan and done else []
    is_accusing = bool(question and isinstance(question.intent, Accuse) and question.kind != "guess")
    signs = {
        "roll": any(isinstance(each, Rolled) for each in events),
        "end": seat.public.turn != turn,
        "accuse": is_accusing and scene != "I",
        "no": scene == "I" and not is_accusing,
    }
    return " + ".join(done) or next(filter(signs.get, signs), "ask"), reply


def verdict(wanted, done):
    wanted = wanted.partition(":")[0]
    return "right" if done == wanted else "lost" if done == "ask" else "part" if done in wanted else "unwanted"
