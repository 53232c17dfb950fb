"""Tells apart the questions that have only "be" or "have" for a verb: of the answer, of the board, or of a hand."""

from parlour.language.questions.clauses import CARDS, Unread
from parlour.language.questions.context import HERE
from parlour.language.questions.meaning import cards, places, turns
from parlour.language.questions.meaning.roles import Roles
from parlour.queries.query import Query
from parlour.rules.cards import ENVELOPE


def read(roles: Roles) -> Query:
    if roles.of_kind("solution"):
        return cards.solutions(roles)
    if roles.verbs - {"holds", "guilty", "at", "out"} or roles.of_kind("time"):
        raise Unread
    if _is_left_somewhere(roles):
        _drop_states(roles)
        return places.at(roles)
    if _is_of_standing(roles):
        return cards.left_or_ruled_out(roles)
    if _is_of_the_answer(roles):
        return cards.guilty(roles)
    if roles.of_kind("hand") and any(each.state == "ruled_out" for each in roles.left):  # "ruled out of her hand"
        _drop_states(roles)
        roles.take(*(each for each in roles.left if each.case == "subject"))
        roles.negated, roles.modality = True, ""
    if _is_of_pieces(roles):
        is_crime = roles.marked("it") and len(roles.left) == 1 and roles.left[0].ids and "at" not in roles.verbs
        return cards.guilty(roles) if is_crime and roles.places() else places.at(roles)
    if _is_of_holding(roles):
        is_crime = roles.marked("it") and roles.modality == "possible" and not (roles.people() or _has_holder(roles))
        return cards.guilty(roles) if is_crime else cards.holds(roles)  # "which could it have been?"
    return _with_be(roles)


def _with_be(roles: Roles) -> Query:
    is_me = len(roles.left) == 1 and roles.left[0].ids == [roles.me]
    if roles.marked("it") and is_me and (roles.marked("present") or roles.left[0].prep == "to"):
        return turns.turn(roles)  # "is it me now?"
    if roles.says("BE") and any(each.prep == "among" for each in roles.of_kind("suspect")):
        roles.take(*roles.of_kind("suspect"))  # "is she among the suspects?"
        for phrase in roles.left[:1]:
            phrase.state = "open"
        return cards.left_or_ruled_out(roles)
    is_copular = roles.modality == "possible" or (roles.marked("it") and roles.says("BE", "DO"))
    is_known = roles.modality in ("known", "unknown") and roles.of_kind("suspect", "weapon", "room")
    if (is_copular and (roles.left or roles.marked("follows"))) or is_known:
        return cards.guilty(roles)
    raise Unread


def _drop_states(roles: Roles) -> None:
    for phrase in roles.left:
        phrase.state = ""
    roles.take(*(each for each in roles.left if not (each.ids or each.kind or each.det)))


def _is_left_somewhere(roles: Roles) -> bool:
    """ "Unde a rămas Green?" asks where he is, and not whether he is still a suspect."""
    is_placed = roles.of_kind("place") or (roles.places("in", "on") and roles.people() and "guilty" not in roles.verbs)
    is_on_the_board = roles.of_kind("board") and any(each.state for each in roles.left)
    is_left = any(each.state and each.kind in ("", "piece") for each in roles.left)
    return bool(is_on_the_board or (roles.places() and is_placed and is_left))


def _is_of_standing(roles: Roles) -> bool:
    """ "Which rooms are left?", but not "which of the rooms that are left does Green hold?"."""
    stated = [phrase for phrase in roles.left if phrase.state]
    if roles.of_kind("hand") and any(each.state == "ruled_out" for each in stated):
        return False
    if not stated or "holds" in roles.verbs or (roles.modality == "unknown" and _has_holder(roles)):
        return False
    if len(roles.left) == 1 or any(not (phrase.kind or phrase.det) for phrase in stated):
        return True
    is_held = roles.says("HAVE") and any(each.case != "subject" for each in roles.people(""))
    return not is_held and not (roles.places("in") and "guilty" not in roles.verbs)


def _is_of_the_answer(roles: Roles) -> bool:
    """By its verb, by the envelope, or as a theory: "was it Plum with the rope?"."""
    if "guilty" in roles.verbs or (
        any(each.ids == [ENVELOPE] for each in roles.left) and not roles.people("with", "at")
    ):
        return True
    bare = [each for each in roles.of_kind(*CARDS[1:]) if not (each.det or each.owner or each.ids or each.sense)]
    if bare and roles.modality == "known" and len(roles.left) == 2 and _is_mine(roles):
        return True  # "have I the weapon nailed down?"
    kinds = {roles.context.deck.kind_of.get(card) for phrase in roles.left for card in phrase.ids}
    is_a_theory = {"weapon"} < kinds and all(phrase.ids for phrase in roles.left) and not roles.people("with")
    return is_a_theory and roles.marked("it") and not roles.verbs


def _is_mine(roles: Roles) -> bool:
    return any(each.case == "subject" and each.ids == [roles.me] for each in roles.left)


def _names_a_card(roles: Roles) -> bool:
    return any(phrase.sense == "card" or phrase.kind == "card" for phrase in roles.left)


def _is_of_pieces(roles: Roles) -> bool:
    if _names_a_card(roles) or roles.of_kind("hand") or any(each.kind == "hand" for each in roles.clause.phrases):
        return False
    left, is_at = roles.left, "at" in roles.verbs
    if roles.people("at") and not roles.places("in"):  # "la cine se află sufrageria?"
        return False
    signs = (
        roles.places("in", "at", "on") or roles.of_kind("place", "board", "piece") or (is_at and roles.places()),
        roles.people("with") and (roles.people("") or (is_at and roles.of_kind("weapon"))),
        roles.marked("same") or roles.clause.has("STRANDED", "in") or any(each.ids == [HERE] for each in left),
        roles.marked("there") and roles.says("BE") and any(each.is_asked for each in left),
        # "Which room has the most people?"
        len(left) > 1 and left[0].kind == "room" and not left[1].ids and left[1].kind in places.PIECES,
    )
    return any(signs)


def _has_holder(roles: Roles) -> bool:
    is_owned = any(phrase.owner and phrase.kind != "piece" for phrase in roles.left)
    return bool(roles.of_kind("hand")) or roles.marked("mine", "size") or is_owned


def _is_of_holding(roles: Roles) -> bool:
    signs = (
        "holds" in roles.verbs or roles.says("HAVE") or _has_holder(roles),
        roles.people("with", "at", "dative", "on", "for", "as"),
        roles.modality == "known" and roles.people() and roles.of_kind(*CARDS),
        _names_a_card(roles) and (roles.people() or roles.of_kind("place")),
    )
    return any(signs)
