"""Tells the companion whole games in words that were written without sight of its grammar, and judges each line."""

import json

from support import TESTS

from parlour.companion.companion import Companion
from parlour.companion.pad import Accusation, Holding, Pad, Turn
from parlour.rules.cards import Name
from parlour.rules.own_edition import id_of
from parlour.settings import Preferences


def told_rounds(language):
    return sorted((TESTS / "told" / language).glob("*.jsonl"))


def written(pad):
    """As a round has it: by the players' names, and with the passes that the seating implies."""
    names = {each.id: each.text or each.id for each in pad.people}
    at = pad.players.index("me")
    order = [id_of(names[each]) for each in pad.players[at:] + pad.players[:at]] if pad.people else []
    sizes, unsure = pad.hand_sizes()
    known = {"sizes": {key: sizes[key] for key in sizes}} if pad.is_ready and not unsure else {}
    return {
        "players": order,
        "edition": pad.edition,
        "hand": sorted(pad.hand),
        "entries": [_entry(pad, each) for each in pad.entries],
    } | known


def _entry(pad, entry):
    cards = sorted(entry.cards)
    if isinstance(entry, Turn):
        return {"asker": entry.asker, "cards": cards, "passed": sorted(pad.passed(entry)), "shown": dict(entry.shown)}
    if isinstance(entry, Holding):
        return {"holder": entry.holder, "cards": cards, "has": entry.has}
    return {"accuser": entry.accuser, "cards": cards} | ({"right": True} if entry.right else {})


def wanted(before, step):
    """The pad after a step, which gives only what has changed."""
    pad = before | {key: value for key, value in step["pad"].items() if key not in ("keep", "add")}
    return pad | {"entries": before["entries"][: step["pad"].get("keep")] + step["pad"].get("add", [])}


def pad_of(want, is_ready):
    pad = Pad(tuple(Name(each, each.replace("_", " ").title()) for each in want["players"]), want["edition"])
    pad = pad.but(hand=tuple(want["hand"]), everyone_answers=want["edition"] == "master-detective")
    sizes = want.get("sizes", {})
    spare = pad.deck.dealt - sum(sizes.values()) if sizes else 0
    pad = pad.but(sizes=tuple(sizes.items()), spare=spare if is_ready else None)
    for each in want["entries"]:
        theory = pad.deck.theory_of(each["cards"])
        if "asker" in each:
            nobody = not each["shown"] and len(each["passed"]) == len(pad.players) - 1
            pad = pad.with_entry(
                Turn(each["asker"], theory, tuple(each["passed"]), tuple(each["shown"].items()), nobody)
            )
        else:
            pad = pad.with_entry(
                Accusation(each["accuser"], theory)
                if "accuser" in each
                else Holding(each["holder"], tuple(each["cards"]), each["has"])
            )
    return pad


def _is_same(have, want):
    return all(have.get(key) == value for key, value in want.items())


def verdicts_on(path, language):
    """Yields each step, with right, missed or wrong, and the reply. After a miss the pad is put right."""
    steps = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for step, following in zip(steps, [*steps[1:], steps[0]], strict=True):
        if step["kind"] == "players":
            companion = Companion(Preferences(lang=language, assist="deduce"))
            want = {"players": [], "edition": "", "hand": [], "entries": []}
        before, want, start = want, wanted(want, step), companion.pad
        companion.say("me", step["text"])
        companion.since("me", 0)
        reply, have = " ".join(line.text for line in companion.seat.feed.take()), written(companion.pad)
        is_right = _is_same(have, want)
        yield (
            step,
            "right" if is_right else "missed" if _is_part(have, before, want, start == companion.pad) else "wrong",
            reply,
        )
        is_ready = following["kind"] not in ("box", "hand", "spare")
        if not is_right or companion.pad.is_ready != is_ready:
            companion.notebook.pad, companion.notebook.question = pad_of(want, is_ready), None
            companion.notebook.earlier = [start]


def _is_part(have, before, want, is_unchanged):
    """Nothing false was written: the line was not followed, or only its suggestion was."""
    if is_unchanged or have["hand"] != want["hand"]:
        return is_unchanged or set(have["hand"]) < set(want["hand"])
    if not have["entries"] or have["entries"][:-1] != want["entries"][:-1] or "asker" not in have["entries"][-1]:
        return False
    last, whole = have["entries"][-1], want["entries"][-1]
    is_open = not last["shown"] and set(last["passed"]) <= set(whole.get("passed", ()))
    return is_open and (last["asker"], last["cards"]) == (whole.get("asker"), whole["cards"])
