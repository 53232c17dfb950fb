"""`parlour sound-check`: plays each voice, or says what is missing."""

from argparse import Namespace

from parlour.cli.preferences import preferences
from parlour.terminal.sound import Sound


def run(arguments: Namespace) -> int:
    sound = Sound(preferences(arguments), arguments.piper)
    try:
        print(*sound.check(), sep="\n", flush=True)
        sound.wait()
    finally:
        sound.close()
    problems = sound.notices()
    for problem in problems:
        print(problem)
    return int(bool(problems))
