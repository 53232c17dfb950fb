"""Sets Parlour up if need be, and plays: `python3 run.py [flags]`. `python3 run.py test` runs the tests."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".run"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DONE = HOME / "installed.txt"  # the project file's checksum, and then each extra
EXTRAS = {"--listen": "listen", "--listen-model": "listen", "--piper": "piper"}
NO_VENV = """this Python cannot make a virtual environment with pip in it. Either install its venv package
(on Debian or Ubuntu: sudo apt install python3-venv), or install uv, and run this again."""


def stop(reason: str) -> None:
    sys.exit(f"parlour: {reason}")


def step(what: str, *command: object) -> bool:
    print(f"parlour: {what} ...", file=sys.stderr, flush=True)
    return not subprocess.call([str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr, cwd=HERE)


def install(extras: "set[str]") -> None:
    uv, project = shutil.which("uv"), f".[{','.join(sorted(extras))}]" if extras else "."
    if not uv and sys.version_info < (3, 11):
        stop(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}. Install a newer one, or uv.")
    making = [uv, "venv", "--python", ">=3.11", HOME] if uv else [sys.executable, "-m", "venv", HOME]
    if not DONE.exists() or not PYTHON.exists():
        shutil.rmtree(HOME, ignore_errors=True)
        if not step(f"making a virtual environment in {HOME}", *making):
            stop("uv could not make one: its reason is above." if uv else NO_VENV)
    pip = [uv, "pip", "install", "--python", PYTHON] if uv else [PYTHON, "-m", "pip", "install"]
    if not step("installing what the game needs", *pip, "--editable", project):
        DONE.unlink(missing_ok=True)
        stop("the packages could not be installed: the reason is above. The first start needs the internet.")


def main() -> int:
    flags, is_a_test = sys.argv[1:], sys.argv[1:2] == ["test"]
    wanted = {EXTRAS[flag] for flag in (each.partition("=")[0] for each in flags) if flag in EXTRAS}
    checksum = hashlib.sha256(str(HERE).encode() + (HERE / "pyproject.toml").read_bytes()).hexdigest()
    had, *extras = DONE.read_text().split() or [""] if DONE.exists() and PYTHON.exists() else [""]
    wanted |= {*extras, *["test"] * is_a_test}
    if had != checksum or wanted != set(extras):
        install(wanted)
        DONE.write_text(" ".join([checksum, *wanted]))
    command = [str(PYTHON), "-m", "pytest", *flags[1:]] if is_a_test else [str(PYTHON), "-P", "-m", "parlour", *flags]
    if is_a_test:
        os.chdir(HERE)
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the game's
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        stop(str(error))
