"""Extra keys on an act, which tell the conversation how it was said. Labelled sentences leave them out."""

from collections.abc import Sequence
from typing import Any

from parlour.language.acts import Act
from parlour.language.clauses import Clause, tokens_of
from parlour.rules.cards import KINDS

HINTS = {
    "onward",
    "topic",
    "gender",
    "again",
    "formal",
    "instead",
    "asked",
    "kind_meant",
    "numeral",
    "accusing",
    "all",
    "as_advised",
    "weak",
    "suspected",
    "erase",
    "nearest",
}


def with_hints(act: Act, clauses: Sequence[Clause]) -> Act:
    tokens = tokens_of(clauses)
    found = {name: value for token in tokens for name, value in token.meanings.items()}
    pointing = [slot for slot, value in act.slots.items() if value in ("same", ["same"])]
    hints: dict[str, Any] = {"gender": found.get("PERSON") if pointing else None}
    match act.name:
        case "suggest" | "accuse":
            hints["again"] = "SAME_AGAIN" in found or len(pointing) == len(KINDS)
            hints["formal"] = act.name == "suggest" and "SUGGEST" in found
        case "cards":
            hints["instead"] = "REJECTED" in found or any(token.is_a("CORRECTION") for token in clauses[0].words[:1])
            hints["asked"] = clauses[-1].asked or tokens[0].is_a("AND")
            hints["kind_meant"] = next((kind for kind in KINDS if pointing and found.get(kind.upper())), None)
        case "pick":
            hints["numeral"] = not found.keys() & {"ORDINAL", "OPTION"}
        case "hint" if "ACCUSE" in found:
            hints["accusing"] = {kind: found[kind.upper()] for kind in KINDS if kind.upper() in found} or True
        case "yes":
            hints["as_advised"] = "AS_ADVISED" in found
            hints["weak"] = all(
                token.is_a("FILLER") for token in tokens if token.is_a("YES")
            )  # "ok" may only mean "I see"
        case "move":
            hints["nearest"] = "NEAREST" in found and not act.slots
        case "mark":
            hints["suspected"] = "SUSPECTED" in found and not act.get("suspect")
        case "note" | "unmark":
            hints["erase"] = "UNMARK" in found and "NOTE" in found and not act.slots
            hints["all"] = act.name == "unmark" and ("ALL" in found or "MARKS" in found) and not act.slots
        case "history":
            hints["all"] = "ALL" in found
    return act.but(**{hint: value for hint, value in hints.items() if value})
