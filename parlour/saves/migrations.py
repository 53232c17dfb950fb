"""Brings the record of an older save up to the present version."""

from typing import Any

from parlour.saves.checks import Json

# What each question of version 1 asked to be named. The rest asked for a yes or a no.
WANTS = {
    **{f"{act}_{kind}": kind for act in ("suggest", "accuse") for kind in ("suspect", "weapon", "room", "cards")},
    **{f"which_{kind}": kind for kind in ("card", "suspect", "save")},
    **dict.fromkeys(("door_across", "door_down"), "door"),
    "room_to_go": "room",
}


def migrated(record: Json, version: int) -> Json:
    return _from_version_1(record) if version == 1 else record


def _from_version_1(record: Json) -> Json:
    assist = "deduce" if record["deduces"] else "facts"
    people = {seat: _person(memory, assist) for seat, memory in record["people"].items()}
    return {**record, "people": people, "story": record["seed"], "edition": "uk"}


def _person(old: Json, assist: str) -> Json:
    question, last = old["question"], old["last_act"]
    if question:
        question = {**question, "wants": WANTS.get(question["kind"], ""), "acts": [*map(_act, question["acts"])]}
    return {
        "preferences": {"assist": assist},
        "notes": {"lines": old["notes"], "marks": old["marks"], "claims": []},
        "told": {"events": old["heard"], "once": old["announced"], "lines": old["said"]},
        "dialogue": {
            **{key: old[key] for key in ("mentioned", "theory", "goal", "path")},
            **{key: [*map(_act, old[key])] for key in ("offer", "choices")},
            **dict.fromkeys(("passed_over", "refused"), ()),
            "question": question,
            "last": last and _act(last),
            "last_was_played": bool(last and last.get("done")),
            "plan": old["intent"] and _act(old["intent"]),
        },
    }


def _act(old: Json) -> Json:
    act: dict[str, Any] = {key: value for key, value in old.items() if value is not None}
    if "gender" in act:
        act["pronoun"] = act.pop("gender")
    if isinstance(act.get("accusing"), dict):
        act |= {**act["accusing"], "accusing": True}
    if act.get("erase"):
        act["act"] = "unmark"
    if act["act"] in ("speech", "detail"):
        act.setdefault("setting", "on" if act["act"] == "speech" else "full")
    return act
