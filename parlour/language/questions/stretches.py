"""The stretches of a line between its pauses, and what can be told of each before it is parsed."""

from collections.abc import Sequence

from parlour.language.questions.lexer import Terminal

Stretch = Sequence[Terminal]
INVERTED = ("HAVE", "BE", "DO", "MODAL")


def asks(terminal: Terminal) -> bool:
    return (
        terminal.type in ("WHO", "WHICH") or terminal.is_a("DET", "which", "how_many") or terminal.is_a("OWNER", "who")
    )


def leads_on(terminal: Terminal) -> bool:
    return terminal.type == "AND" or terminal.is_a("MARK", "follows")


def is_a_question(stretch: Stretch) -> bool:
    begun = [each for each in stretch if not leads_on(each) and each.type != "CORRECTION"]
    if len(begun) < 2:
        return any(map(asks, begun))
    if begun[0].is_a("DO", "make") or (begun[0].is_a("DO", "do") and begun[1].type in ("NOT", "VERB", "LET")):
        return False  # an order
    if begun[0].type in INVERTED or begun[0].is_a("MARK", "polar") or begun[0].is_a("DET", "any"):
        return True
    # In "the rope is what he used", the "what" asks nothing.
    wh = (at for at, each in enumerate(begun) if asks(each))
    return any(
        at == 0
        or (begun[at - 1].type != "BE" and not begun[at].is_a("WHO", "relative"))
        or begun[at - 1].type == "PREP"
        for at in wh
    )


def names_a_card(stretch: Stretch, *cards: str) -> bool:
    return any(each.is_a_card and each.is_a("NAME", *cards) for each in stretch)


def is_of_the_game(stretch: Stretch) -> bool:
    return names_a_card(stretch) or any(each.type in ("KIND", "CARD", "VERB", "STATE", "NUMBER") for each in stretch)


def joined(stretches: Sequence[Stretch]) -> list[Terminal]:
    """After a pause, "who" and "which" ask, even if a noun came before it."""
    opening = {"WHO": Terminal("WHO"), "WHICH": Terminal("DET", "which")}
    firsts = {stretch[0].at for stretch in stretches if stretch}
    words = (each for stretch in stretches for each in stretch)
    return [opening.get(each.type, each)._replace(at=each.at) if each.at in firsts else each for each in words]


def excepts(stretch: Stretch) -> bool:
    return any(each.is_a("PREP", "except") for each in stretch)
