"""Questions about the order of play, and about who is in the game."""

from parlour.language.questions.clauses import CARDS, Phrase, Unread
from parlour.language.questions.meaning import events
from parlour.language.questions.meaning.roles import Roles
from parlour.queries.query import Query, Term


def read(roles: Roles) -> Query | None:
    verbs = roles.verbs
    is_usual = roles.clause.has("MODAL", "must", "will") or roles.marked("habit")
    is_supposed = "suggested" in verbs and len(roles.people("")) < 2
    if verbs & {"answered", "showed"} and (is_usual or is_supposed) and roles.says("ORDER"):
        return is_asked(roles)
    if verbs == {"went"} and not roles.places():  # "who went before me?"
        roles.verbs = {"go"}
    if roles.verbs & (events.HAPPENINGS - {"played"}) or roles.of_kind("suggestion", "throw", "accusation"):
        return None
    if roles.verbs & {"out", "in_play"} or any(each.state for each in roles.left):
        return _in_or_out(roles)
    return _of_the_order(roles) or _of_the_seats(roles)


def _in_or_out(roles: Roles) -> Query | None:
    """Both are said of players and of cards. For a card, the word is left as its state."""
    verbs, states = roles.verbs, {phrase.state for phrase in roles.left}
    is_anybody = not roles.of_kind(*CARDS) and any(each.det == "any" for each in roles.people())
    is_of_players = roles.of_kind("game", "player") or is_anybody
    is_seated = all(each in roles.context.view.public.seats for phrase in roles.left for each in phrase.ids)
    if not roles.left:
        raise Unread
    if "out" in verbs and roles.places("in"):  # "out in the corridor"
        roles.verbs = {"at"}
    elif "out" in verbs and not is_of_players and not (roles.people() and is_seated and len(roles.left) == 1):
        roles.left[0].state = "ruled_out"
    elif "in_play" in verbs and (roles.of_kind(*CARDS) or not is_seated):
        roles.verbs, roles.left[0].state = set(), "open"
    elif verbs & {"out", "in_play"} or (is_of_players and not roles.places() and "guilty" not in verbs):
        return seats(roles, "out" if "out" in verbs or "ruled_out" in states else "in_play")
    return None


def _of_the_order(roles: Roles) -> Query | None:
    verbs, clause, nouns = roles.verbs, roles.clause, roles.of_kind("turn")
    if nouns and nouns[0].det == "how_many":
        return events.event(roles, "played")
    is_anyones = any(each.ids and not each.case for each in roles.left) or any(each.owner for each in nouns)
    if nouns and roles.of_kind("number") and not (is_anyones or roles.says("DO", "ORDER")):
        return Query("turn", form="measure", measured="number")
    if roles.of_kind("dice", "number") or (nouns and roles.numbers()):
        return None
    is_had = "took" in verbs or (roles.says("HAVE") and roles.says("ORDER") and roles.left == roles.people()[:1] != [])
    if (nouns and nouns[0].order) or (is_had and (nouns or roles.says("ORDER")) and not roles.places()):
        return events.event(roles, "went" if roles.places() else "played")
    is_ordered = clause.with_prep("after", "before") or clause.has("STRANDED", "after", "before")
    is_turn = nouns or verbs & {"turn", "after", "before"} or (verbs & {"go", "plays"} and roles.says("ORDER"))
    return turn(roles) if (is_ordered or is_turn) and not roles.places() else None


def _of_the_seats(roles: Roles) -> Query | None:
    verbs, left, players = roles.verbs, roles.left, roles.of_kind("player")
    if roles.of_kind("dice", "number"):
        return None
    if roles.of_kind("weapon", "room") and roles.of_kind("game"):
        raise Unread
    if "plays" in verbs and roles.of_kind("card"):  # "how many cards is she playing with?"
        roles.verbs = {"holds"}
        return None
    is_pair = len(left) == 2 and roles.says("BE") and not verbs
    is_who_i_am = (
        is_pair and left[0].det == "which" and left[0].kind in ("who", "suspect") and left[1].case == "subject"
    )
    is_a_player = is_pair and players and any(each.ids for each in roles.people(""))
    is_counted = players and len(left) == 1 and not (verbs or roles.says("HAVE", "ORDER"))
    if "plays" in verbs or roles.of_kind("game") or is_counted or is_a_player or (is_who_i_am and not left[0].prep):
        roles.take(*(phrase for phrase in players if is_a_player and not phrase.is_asked))
        return seats(roles, "seated")
    return None


def _player(roles: Roles) -> Phrase:
    """ "Green", or the owner in "Green's turn"."""
    nouns = roles.take(*roles.of_kind("turn", "game"))
    owners = [noun.owner for noun in nouns if noun.owner]
    people = [phrase for phrase in roles.left if phrase.prep not in ("after", "before") and phrase.det != "no"]
    for phrase in people:
        if phrase.owner and not (phrase.ids or phrase.kind):
            owners.append(roles.take(phrase)[0].owner or phrase)
    candidates = owners or [phrase for phrase in people if phrase.ids or phrase.det]
    if not candidates:
        raise Unread
    roles.take(*(phrase for phrase in roles.of_kind("player", "who") if phrase.det in ("", "no") and not phrase.ids))
    return candidates[0]


def turn(roles: Roles) -> Query:
    nouns = roles.of_kind("turn")
    if (
        nouns
        and nouns[0].det == "which"
        and not nouns[0].owner
        and not [each for each in roles.people() if not each.case]
    ):
        return Query("turn", form="measure", measured="number")
    if nouns and nouns[0].asks:
        roles.take(*(each for each in roles.people("", "on") if each.case == "subject"))  # "whose turn are we on?"
    neighbours = [phrase for phrase in roles.left if phrase.prep in ("after", "before")]
    side = neighbours[0].prep if neighbours else next(iter(roles.verbs & {"after", "before"}), "")
    side = side or next((each for each in roles.clause.values("STRANDED") if each in ("after", "before")), "")
    if side and not neighbours and len(roles.people("")) == 2:  # "who follows Plum?"
        neighbours = roles.people("")[1:]
    roles.take(*neighbours)
    player = _player(roles)
    roles.modality = ""
    if neighbours and neighbours[0].is_asked:  # "who am I after?"
        roles.fill("who", player, "player")
        roles.fill("whom", neighbours[0], "player")
        return roles.query(side, order=0)
    roles.fill("who", player, "player")
    if not side and roles.marked("just"):
        return roles.query("played", order=-1)
    if not side:
        return roles.query("played") if roles.clause.has("ORDER") else roles.query("turn")
    ids = next(((each.owner or each).ids for each in neighbours), [roles.context.view.public.player])
    if not ids:
        raise Unread
    if player.det == "how_many":  # only the neighbour is a fact
        raise Unread
    roles.add(Term("whom", tuple(ids)))
    return roles.query(side, order=0)


def seats(roles: Roles, relation: str) -> Query:
    for phrase in roles.left:
        phrase.state = ""
    roles.take(*(phrase for phrase in roles.left if not (phrase.ids or phrase.kind or phrase.det or phrase.owner)))
    is_of_me = any(each.case == "subject" and each.ids == [roles.me] for each in roles.left)
    asked = [each for each in roles.of_kind("suspect", "who") if each.det == "which"]
    if relation == "seated" and is_of_me and asked and (asked[0].kind == "suspect" or asked[0].prep in ("", "as")):
        return Query("me", (Term("who", kind="player", quantifier="which"),), "which")
    if len(roles.left) > 1:
        roles.take(*(each for each in roles.left if each.case and any(other.is_asked for other in roles.left)))
    roles.take(*(each for each in roles.people("by", "of") if not each.ids))  # "played by nobody"
    if roles.people("as") or (len(roles.people("")) == 2 and roles.people("")[0].det == "any"):
        roles.take(*(each for each in roles.people("") if not each.ids))  # "is anyone playing as Plum?"
    player = _player(roles)
    roles.fill("who", player, "suspect" if relation == "seated" else "player")
    return roles.query(relation, "who", modality="")


def is_asked(roles: Roles) -> Query:
    """ "If I suggest, who must answer first?"."""
    nouns = roles.take(*roles.of_kind("suggestion"))
    roles.take(*(phrase for phrase in roles.left if phrase.det == "any" and not phrase.ids))
    asker = next((each for each in (*(noun.owner for noun in nouns), *roles.people()) if each and each.ids), None)
    roles.take(*(phrase for phrase in roles.people() if asker and phrase.ids == asker.ids))
    roles.fill("who", _player(roles), "player")
    roles.give("whom", *(asker.ids if asker else [roles.me]))
    if not roles.clause.has("ORDER"):
        raise Unread
    return roles.query("is_asked", modality="")
