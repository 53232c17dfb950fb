"""Every figure for time and memory: `uv run python benchmarks/speed.py [name ...]`."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import chatting
import pexpect
import server
from support import (
    COMMAND,
    KINDS,
    SUSPECTS,
    TESTS,
    UK,
    follow_hints,
    game_in,
    json_lines,
    new_game,
    question_rounds,
    views_during,
)
from telling import told_rounds, verdicts_on

from parlour import bots
from parlour.cli import GC_THRESHOLD
from parlour.deduction.knowledge import HoldsOne, Knowledge
from parlour.deduction.odds import odds
from parlour.deduction.position import read_position
from parlour.language.reader import read, warming_up
from parlour.language.scoring import read_cases
from parlour.match import table_for
from parlour.rules.edition import load_edition


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - started)


def report(name, times):
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    print(f"{name}: median {median(times):.1f} ms, p99 {p99:.1f} ms, worst {max(times):.1f} ms ({len(times)} runs)")


def start():
    """From launch to the answer to a first sentence, which is typed ahead, beside the import of two libraries."""

    def in_a_pipe(language, typed, _):
        subprocess.run(
            [*COMMAND, "--seed", "1", "--lang", language], input=typed.encode(), capture_output=True, check=True
        )

    def at_the_prompt(language, typed, answer):
        game = pexpect.spawn(
            COMMAND[0], [*COMMAND[1:], "--seed", "1", "--lang", language], env={**os.environ, "TERM": "xterm"}
        )
        game.delaybeforesend = None
        game.send(typed + "\r")
        while game.expect([answer, r"\x1b\[6n"]):
            game.send("\x1b[10;1R")
        games.append(game)

    for case in (("en", "go to the hall", "You throw"), ("ro", "mergi în hol", "Dai ")):
        games, runs = [], []
        for _ in range(15):
            base = timed(subprocess.run, [sys.executable, "-c", "import lark, prompt_toolkit"])
            runs.append((base, timed(in_a_pipe, *case), timed(at_the_prompt, *case)))
            games.pop().close(force=True)
        base, piped, prompt = map(median, zip(*runs, strict=True))
        for where, took in (("in a pipe", piped), ("at the prompt", prompt)):
            print(f"start, {case[0]}, {where}: {took:.0f} ms, {took / base:.2f} times the imports' {base:.0f} ms")


def sentences():
    for language in ("en", "ro"):
        cases = [case for path in sorted(TESTS.glob(f"sentences/{language}/round-*")) for case in read_cases(path)]
        list(warming_up(language))
        report(f"a sentence, {language}", [timed(read, case.text, language) for case in cases])


def chatty_lines():
    for language in ("en", "ro"):
        list(warming_up(language))
        lines = [
            (line.text, language, None, chatting.moment(line.moment[0], language))
            for line in chatting.lines("wishes", language)
        ]
        report(f"a chatty line in a game, {language}", [timed(read, *line) for line in lines])


def questions():
    """The whole reply, from the line to its words."""
    for language in ("en", "ro"):
        list(warming_up(language))
        times = []
        for situation, cases in question_rounds(language)[-4:]:
            game = game_in(situation, language)
            times += [timed(game.say, case["text"]) for case in cases if "answer" in case and "before" not in case]
        report(f"a question, {language}", times)


def deduction():
    positions = [case["position"] for case in json_lines((TESTS / "positions.jsonl").read_text("utf-8"))]
    report(
        "the 60 positions",
        [timed(lambda position: odds(read_position(position, UK.deck)), position) for position in positions],
    )
    tables = [table_for(["easy"] * (2 + game % 5), 1, game)[0] for game in range(40)]
    played = {Knowledge.of(view) for table in tables for view in views_during(table)}
    report("positions from games", [timed(odds, knowledge) for knowledge in played])
    report("contrived positions", [timed(odds, contrived(seed)) for seed in range(30)])


def contrived(seed):
    """Six seats, 20 to 60 unseen shows and no passes."""
    chance, hands, facts = Random(seed), table_for(["easy"] * 6, 1, seed)[0].opening.hands, []
    while len(facts) < 20 + 20 * (seed % 3):
        seat, theory = chance.choice(SUSPECTS[1:]), tuple(chance.choice(cards) for cards in KINDS.values())
        facts += [HoldsOne(seat, theory)] if set(theory) & set(hands[seat]) else []
    return Knowledge(UK.deck, tuple(dict.fromkeys(SUSPECTS, 3).items()), "scarlett", hands["scarlett"], tuple(facts))


def decisions():
    for level in ("hard", "master"):
        times = []
        for game in range(101):
            table, (seat, *_) = table_for([level, "normal", "normal", "normal"], 1, game)
            own = (view for view in views_during(table) if view.me == seat and game)
            times += [timed(bots.decide, level, view, table.seed) for view in own]
        report(f"a {level} decision", times)


def timed_game(game):
    turns = follow_hints(game)
    while True:
        started = time.perf_counter()
        if next(turns, None) is None:
            return
        yield 1000 * (time.perf_counter() - started)


def replies():
    games = [list(timed_game(new_game(seed, opponents=5, level="hard", autosave=True))) for seed in range(41)]
    report("a reply, with five hard opponents", [each for game in games[1:] for each in game])


def limits():
    """A game ten times the usual length, lines ten times the usual length, and a line past the limit."""
    game = new_game(1, people=["scarlett", "mustard"], opponents=0, for_a_program=True, autosave=True, assist="deduce")
    table = game.table.referee
    chance = Random(1)
    while table.public.turn < 300:
        game.say(f"go to the {chance.choice(KINDS['room']).replace('_', ' ')}")
        game.say(f"suggest {chance.choice(SUSPECTS)} with the rope" if table.public.may_suggest else "end my turn")
        game.say("show any card")
        game.say("end my turn")
    questions = ["notebook", "map", "odds", "why is the rope ruled out?", "hint", "what has happened?", "undo", "no"]
    report("a reply at turn 300", [timed(game.say, line) for line in questions * 10][len(questions) :])
    texts = [case.text for case in read_cases(TESTS / "sentences" / "en" / "round-20.jsonl")]
    list(warming_up("en"))
    report("a line of ten sentences", [timed(read, " ".join(chance.sample(texts, 10))) for _ in range(300)])
    report("refusing a line of 10 MB", [timed(game.say, "roll " * 2_000_000) for _ in range(5)])


def companion():
    """Every line of the told games; then the largest table, in a process of its own."""
    for language in ("en", "ro"):
        list(warming_up(language))
        times, started = [], time.perf_counter()
        for path in told_rounds(language)[-3:]:
            for _ in verdicts_on(path, language):
                times.append(1000 * (time.perf_counter() - started))
                started = time.perf_counter()
        report(f"the companion, {language}", times[1:])
    deck, chance = load_edition("master-detective", for_a_game=False).deck, Random(1)
    people = ["me", "Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida"]
    dealt = [card for cards in deck.kinds.values() for card in cards[1:]]
    hands = {each: [] for each in people}
    for at, card in enumerate(chance.sample(dealt, len(dealt))):
        hands[people[at % len(people)]].append(card)
    lines = [", ".join(people), "Master Detective", ", ".join(hands["me"]), "don't know"]
    for asker in people[1:] * 4:
        theory = [chance.choice(cards) for cards in deck.kinds.values()]
        showers = [each for each in people if each != asker and {*theory} & {*hands[each]}]
        answers = ", ".join(f"{each} showed".replace("me ", "I ") for each in showers) or "nobody showed"
        lines += [f"{asker} asked {', '.join(theory)}. {answers}", "what are the odds?"]
    game = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "companion", "--json"], echo=False)
    game.delaybeforesend = None
    game.readline()
    times = [timed(lambda line: (game.sendline(line.replace("_", " ")), game.readline()), line) for line in lines]
    peak = Path(f"/proc/{game.pid}/status").read_text().split("VmHWM:")[1].split()[0]
    game.close(force=True)
    report(f"the companion, 30 cards and 10 players, in {int(peak) // 1024} MB", times)


def a_server():
    server.main()


def memory():
    script = "hint\ndo that\nodds\nmap\nsugest\n" * 300
    script += "".join(f"{line.text}\n" for line in chatting.lines("gists", "en") if "?" in line.text)
    command = [*COMMAND, "--seed", "1", "--level", "hard", "--opponents", "5"]
    with subprocess.Popen([*command, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for line in script.splitlines():
            game.stdout.readline()
            print(line, file=game.stdin, flush=True)
        peak = server.peak_megabytes(game)
        game.communicate()
    print(f"memory: {peak:.0f} MB at most, over {len(script.splitlines())} lines")


if __name__ == "__main__":
    of_reading = (memory, start, sentences, chatty_lines, questions)
    everything = {
        each.__name__: each for each in (*of_reading, deduction, decisions, replies, limits, companion, a_server)
    }
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run(
        COMMAND,
        input=b"go to the hall\nwho has teh rope?\n",
        capture_output=True,
        check=True,
        env={**os.environ, "PARLOUR_HOME": tempfile.mkdtemp()},
    )  # fills the caches
    gc.set_threshold(GC_THRESHOLD)  # as the command does
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        for name in sys.argv[1:] or everything:
            everything[name]()
