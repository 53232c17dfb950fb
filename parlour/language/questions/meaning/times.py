"""The parts of a question about the past that say when and how often, and the size of a throw."""

from parlour.language.questions.clauses import Phrase, Unread
from parlour.language.questions.meaning.roles import Roles
from parlour.queries.query import Query, Term

NOUNS = {
    "suggestion": "suggested",
    "accusation": "accused",
    "throw": "threw",
    "turn": "played",
    "passage": "took_passage",
}
RESPONSES = ("passed", "answered", "showed")
TURNS = Term("turn", kind="turn", quantifier="which")


def times(roles: Roles, relation: str) -> None:
    """ "How often", "when", "twice" and "on turn five"."""
    own = [kind for kind in (*NOUNS, relation) if NOUNS.get(kind, kind) == relation]
    for phrase in roles.of_kind("time", "turn", *own, *["suggestion"] * (relation in RESPONSES)):
        if phrase.det == "how_many" and phrase.kind == "throw" and roles.marked("high"):
            phrase.det = "which"  # "how much was the highest throw?"
        elif _is_timed(roles, phrase) or phrase.kind == "time":
            roles.take(phrase)
            if phrase.owner:
                is_the_askers = phrase.kind == "suggestion" and relation != "suggested"
                roles.fill("whom" if is_the_askers else "who", phrase.owner, "player")
    if roles.clause.of_kind("time", *own) and relation != "threw":
        roles.options.setdefault("measured", "turn")


def _is_timed(roles: Roles, phrase: Phrase) -> bool:
    """If so, what it says is taken down."""
    numbered = [each for each in roles.numbers() if each.at - phrase.at in (1, 2) and not each.prep]
    is_headline = phrase.kind == "time" and phrase.at == 0 and not phrase.det and phrase.number is None
    if phrase.det == "how_many" or is_headline:
        roles.options |= {"form": "measure", "measured": "turn"}
    elif phrase.det == "which" and phrase.kind in ("time", "turn"):
        roles.filled.append((TURNS, phrase))
    elif phrase.kind == "turn" and numbered:
        roles.add(Term("turn", roles.context.turns_of(roles.take(numbered[0])[0].number or 0), "turn"))
    elif phrase.number is not None and not phrase.order and not roles.says("EXTREME"):
        roles.options |= {"limit": phrase.number, "measured": "turn"}
    else:
        return False
    return True


def nouns(roles: Roles, relation: str) -> None:
    """ "Green's last suggestion" is the event itself, or else picks the turns of another."""
    for phrase in roles.take(*roles.of_kind(*NOUNS, "one", relation)):
        is_an_answered_one = phrase.kind == "one" and relation in RESPONSES and bool(phrase.prep or phrase.owner)
        noun = "suggested" if is_an_answered_one else NOUNS.get(phrase.kind, relation)
        if phrase.ids:
            roles.add(Term("what", tuple(phrase.ids)))
        if noun == relation:
            _the_event(roles, phrase, relation)
        elif relation != "summoned" or noun != "suggested" or phrase.order:
            _another_event(roles, phrase, noun, relation)
        elif phrase.owner and not any(
            each.is_asked for each in roles.people()
        ):  # only a suggestion calls a suspect over
            roles.fill("who", phrase.owner, "player")


def _the_event(roles: Roles, phrase: Phrase, relation: str) -> None:
    owner = phrase.owner
    roles.options |= {"order": phrase.order} if phrase.order else {}
    if owner and not any(each.ids == owner.ids for each in roles.people("")):
        roles.fill("who", owner, "player")
    throwers = [each for each in roles.people("") if relation == "threw" and not each.is_asked]
    is_polar = any(0 in roles.clause.places(verb) for verb in ("HAVE", "BE", "DO"))
    if phrase.det == "which" or (roles.left == throwers and not (phrase.det or is_polar or phrase.asks)):
        roles.left.append(Phrase(phrase.at, det="which"))  # "Green's last suggestion?" asks what it was
    if not (owner or roles.people()):
        roles.clause.mark("passive")


def _another_event(roles: Roles, phrase: Phrase, noun: str, relation: str) -> None:
    owner = phrase.owner
    if phrase.order or (owner and relation not in RESPONSES):
        if owner and owner.is_asked:
            raise Unread
        who = (roles.term("who", owner, "player"),) if owner else ()
        roles.add(Term("turn", kind="turn", conditions=(Query(noun, (*who, TURNS), "which", order=phrase.order),)))
    elif owner:
        roles.fill("whom", owner, "player")
    elif phrase.det in ("any", "which") and noun == "suggested":
        turns = TURNS.but(quantifier=phrase.det, conditions=(Query(noun, (TURNS,), "which"),))
        roles.filled.append((turns, phrase))


def size_of_throw(roles: Roles) -> None:
    for dice in roles.take(*roles.of_kind("dice")):
        if dice.is_asked or dice.number is not None:  # "cât cu zarul", "10 la zaruri"
            roles.left.append(Phrase(dice.at, det="which" * dice.is_asked, number=dice.number))
    for phrase in list(roles.left):
        if phrase.is_asked and phrase.kind in ("", "number") and "form" not in roles.options:
            roles.take(phrase)
            roles.options |= {"form": "measure", "measured": "number"}
            if not roles.says("ORDER", "EXTREME"):
                roles.options.setdefault("order", -1)
        elif phrase.kind == "number":
            roles.take(phrase)
        elif phrase in roles.numbers() and not roles.says("COMPARE"):
            roles.add(Term("number", (str(roles.take(phrase)[0].number),)))
    is_of_frequency = roles.clause.of_kind("time") or roles.marked("often")
    if roles.marked("high") or (roles.says("COMPARE", "EXTREME") and not is_of_frequency):
        roles.options.setdefault("measured", "number")
