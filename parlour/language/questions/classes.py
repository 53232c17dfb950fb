"""Settles the words whose class depends on their neighbours, and drops those that then say nothing."""

from collections.abc import Iterator, Sequence

from parlour.language.questions.lexer import JOINERS, NOTHING, Terminal

CLAUSAL = {"AND": "and", "OR": "or"}  # the link that each is where it does not join names
NOUNS = ("KIND", "CARD", "CARD_OF", "TOKEN_OF")
VERBS = ("VERB", "HAVE", "BE", "DO", "STATE")
WHICH, RELATIVE = Terminal("DET", "which"), Terminal("LINK", "that")


def for_the_parser(given: Sequence[Terminal]) -> Iterator[Terminal]:
    last = NOTHING
    for index, word in enumerate(given):
        if word.is_a("WHO", "relative") and last.is_a_card and not any(each.type == "BE" for each in given[:index]):
            word = Terminal("WHO")  # "besides White who else?"
        for each in _settled(word, last, given[index + 1 :]):
            if last is not NOTHING or each.type != "LINK" or each.value in ("if", "when"):
                last = each
                yield from [each] * (each.type != "DENIED")


def _settled(word: Terminal, last: Terminal, rest: Sequence[Terminal]) -> list[Terminal]:
    following = rest[0] if rest else NOTHING
    is_after_a_noun = last.type in NOUNS
    match word.type, word.value:
        case joiner, "" if joiner in JOINERS:
            return [Terminal("LINK", CLAUSAL[joiner])] if joiner in CLAUSAL else []
        case "WHO", "relative" if is_after_a_noun and rest:
            return [RELATIVE]
        case "WHO", "relative" if last.is_a_card and rest:  # "is it Plum who has it?"
            return []
        case "WHO", _:
            return [WHICH, Terminal("KIND", "who")]
        case "WHICH", _:
            return [RELATIVE if is_after_a_noun or last.type == "ORDER" else WHICH]
        case "THAT", _:
            return _that(last, following, rest)
        case "PREP", "to" | "of" if following.type in VERBS:
            return []
        case "PREP", _ if last.is_a("PREP", "than", "except"):  # "than to the hall"
            return [Terminal("OBLIQUE")]
        case "NUMBER", "1" if last.is_a_card and following.type not in (*NOUNS, "OF"):  # "the Plum one"
            return []
        case "NOUN_OR_VERB", _:  # "which suspect", "whom did she suspect"
            return [Terminal("VERB", "suggested") if last.type == "NAME" else Terminal("KIND", "suspect")]
        case "KEEP", _:  # "who keeps showing?", "who is keeping the rope?"
            return [] if following.type == "VERB" else [Terminal("VERB", "holds")]
        case "NUMBER", "1" if (
            last.type in ("EXTREME", "COMPARE")
            and following.type not in NOUNS
            and last.typed != ""
            and last.value in ("most", "least")
        ):
            return []  # "the closest one"
        case "NOT", _ if is_after_a_noun and following.type == "STATE":
            return [Terminal("DENIED")]
        case "STATE", state if last.type == "DENIED":  # "rooms not ruled out" are open rooms
            return [Terminal("STATE", "open" if state == "ruled_out" else "ruled_out")]
        case "D", _:  # "what'd he show?", "I'd go"
            return [Terminal("DO") if last.type in ("DET", "KIND") else Terminal("MODAL", "will")]
        case "ARTICLE", _ if last.is_a("VERB", "showed") and not rest:  # "mi-a arătat-o?"
            return [Terminal("NAME", "it")]
        case "CARD", _ if last.type == "KIND" and following.is_a_card and not any(each.type in VERBS for each in rest):
            return [Terminal("CARD_OF")]  # "the suspect card Plum"
        case "LET", _:  # "I let Green see it" is "I showed Green it"
            return [Terminal("VERB", "showed")] if any(each.is_a("VERB", "saw") for each in rest) else []
        case "NUMBER", _ if last.is_a("KIND", "turn") and following.type == "KIND":  # "the turn seven suggestion"
            return [word, Terminal("MARK")]
        case "DET", "how_many" if following.type == "NUMBER":  # "how many sevens", "câte cinci"
            return [] if any(each.type in NOUNS for each in rest[1:2]) else [word, Terminal("KIND", "time")]
        case "VERB", "reach" if following.type in ("VERB", "STATE"):  # "who gets to go?"
            return []
        case "DO", _ if following.type == "CASE" and is_after_a_noun:  # "sugestia a colonelului"
            return []
        case "CASE", _ if last.type == "PREP" and following.type == "NAME":  # "înaintea lui Green"
            return []
        case "CASE", _ if last.type == "ORDER":  # "ultima lui sugestie", "ultima oară profesorului"
            return [Terminal("OWNER_AFTER", "he")] if following.type != "NAME" else [Terminal("MARK"), word]
        case "CASE", _ if (
            is_after_a_noun and following.type != "NAME" and not following.is_a("DET")
        ):  # "sugestiile lui"
            return [Terminal("OWNER_AFTER", "he")]
        case "S", _ if last.type != "NAME" or following.type in ("VERB", "HAVE", "PREP"):
            return [Terminal("BE")]
        case "ARTICLE", _:
            return [Terminal("DET", "any")] if following.type in NOUNS else []
        case "OWNER_AFTER", value if last.type == "PREP":  # "înaintea mea"
            return [Terminal("NAME", value)]
        case "OWNER_AFTER", _ if not is_after_a_noun and last.type != "ORDER":
            return [Terminal("MARK", "mine")]
    return [word]


def _that(last: Terminal, following: Terminal, rest: Sequence[Terminal]) -> list[Terminal]:
    has_verb = any(each.type in VERBS for each in rest)
    points = following.type in ("ORDER", "KIND") or (following.is_a_card and (last.type == "PREP" or not has_verb))
    if points and last.type in ("PREP", *VERBS):
        return []
    return [Terminal("NAME", "it") if last.type in ("PREP", "") or not has_verb else RELATIVE]
