"""Questions about the house: places, distances, doors and passages."""

from dataclasses import replace

from parlour.language.questions.clauses import Phrase, Unread
from parlour.language.questions.context import HERE
from parlour.language.questions.roles import Roles
from parlour.queries.query import CORRIDOR, Query, Role, Term


def _singly(phrases: list[Phrase]) -> list[Phrase]:
    """ "Between the hall and the study" is two ends."""
    if len(phrases) == 1 and len(phrases[0].ids) == 2 and phrases[0].joined in ("and", "both"):
        return [replace(phrases[0], ids=[each], joined="", prep="") for each in phrases[0].ids]
    return phrases


def _pointed_room(roles: Roles) -> Phrase:
    return Phrase(0, ids=[roles.context.latest(roles.context.deck.rooms)])


def _measures(roles: Roles, *kinds: str) -> None:
    """Takes "how many steps", "what throw" or "three doors"."""
    for phrase in roles.take(*roles.of_kind(*kinds)):
        if phrase.is_asked:
            roles.options["form"] = "measure"
        elif phrase.number is not None:
            roles.options["limit"] = phrase.number
        if phrase.owner:
            roles.left.append(phrase.owner)


def at(roles: Roles) -> Query:
    roles.take(*roles.of_kind("board"))
    for piece in roles.of_kind("piece"):  # "suspect tokens", "pionul de frânghie"
        beside = [each for each in roles.left if each is not piece and (each.at - piece.at in (-1, 1, 2)) and not roles.context.is_place(each)]
        if beside and not (piece.owner or piece.is_asked):
            roles.take(piece)
    places = roles.places() or [each for each in roles.left if each.kind == "" and each.prep == "in" and each.is_asked]
    for asked in (each for each in roles.people("with") if each.is_asked):  # "with whom is Plum?"
        others = [each for each in roles.people("") if each.ids]
        asked.prep = ""
        for each in others:
            each.prep = "with"
    company = [phrase for phrase in roles.left if phrase.prep in ("with", "as") and phrase.ids and phrase not in places]
    if any(each in roles.context.deck.weapons for phrase in company for each in phrase.ids) and any(each.ids for each in places):
        raise Unread  # "Plum, in the hall, with the rope" is a theory
    if roles.marked("same") or company:
        roles.take(*(phrase for phrase in places if not phrase.ids and not phrase.is_asked))
        places = [phrase for phrase in places if phrase in roles.left]
    named = [phrase for phrase in places if phrase.ids != [HERE]] or places[:1]  # "here in the study"
    roles.take(*places)
    if len([phrase for phrase in named if phrase.ids or phrase.is_asked]) > 1:
        raise Unread
    for phrase in sorted(named, key=lambda each: not (each.ids or each.is_asked))[:1]:
        roles.fill("place", phrase, "place" if phrase.is_asked else "room")
    pieces = [phrase for phrase in roles.left if phrase not in (*company, *roles.numbers())]
    if len(pieces) == 2 and pieces[0].det == "no" and pieces[1].prep in ("by", "of"):  # "unoccupied by any suspect"
        roles.take(pieces.pop(0))
    if not pieces and roles.marked("it"):
        pieces = [Phrase(0, ids=[roles.context.latest(list(roles.context.view.public.places))])]
    if len(pieces) == 1 and pieces[0].is_asked and not pieces[0].kind and roles.named("place"):
        raise Unread
    if not pieces and roles.clause.has("BE") and any(each.is_asked for each in places):
        pieces = [Phrase(0, ids=[roles.me])]  # "unde sunt?"
    if roles.marked("same") and not roles.clause.of_kind("room", "place"):
        raise Unread
    if len(pieces) != 1 or not (roles.has("place") or company or roles.marked("same")):
        raise Unread
    (piece,) = pieces
    if piece.owner and piece.kind in ("piece", ""):
        roles.take(piece)
        piece = Phrase(piece.at, ids=piece.owner.ids)
    if piece.kind == "piece" and not piece.det:
        raise Unread
    if piece.kind == "piece":
        piece.kind = "who"
    is_known = all(each in roles.context.view.public.places for each in piece.ids)
    if not is_known or piece.kind == "card" or (piece.det == "all" and any(each.is_asked for each in places)):
        raise Unread
    roles.fill("who", piece, "suspect" if piece.kind else "piece")
    beside = tuple(each for phrase in roles.take(*company) for each in phrase.ids)
    if beside:
        term, own = roles.filled[-1]
        roles.filled[-1] = term.but(excluded=beside), own
        roles.add(Term("whom", beside))
    roles.modality = ""
    return roles.query("at", "who", together=roles.marked("same"), order=0)


def distance(roles: Roles) -> Query:
    for dice in (each for each in roles.of_kind("dice") if each.number is not None):
        dice.kind = ""
    roles.take(*roles.of_kind("dice", "turn", "door"), *(each for each in roles.left if each.ids == [CORRIDOR]))
    roles.clause.drop(*roles.clause.of_kind("passage"))
    roles.take(*roles.of_kind("passage"))
    if roles.negated and any(phrase.kind == "passage" for phrase in roles.clause.phrases):
        roles.negated = False
    _measures(roles, "step", "throw", "number")
    for phrase in roles.take(*roles.numbers()):
        roles.options["limit"] = phrase.number
    bare = [phrase for phrase in roles.left if phrase.is_asked and not (phrase.kind or phrase.ids)]
    is_ranked = roles.clause.has("EXTREME") or roles.clause.has("COMPARE", "more", "less")
    is_sized = "threw" in roles.verbs or bool(roles.clause.of_kind("step", "throw", "number"))
    has_ends = any(phrase.ids and phrase.ids != [roles.me] and not phrase.is_asked for phrase in roles.left)
    if bare and is_sized and "limit" not in roles.options and (has_ends or not is_ranked):
        roles.take(*bare)
        roles.options["form"] = "measure"
    is_asked = any(phrase.is_asked for phrase in roles.left)
    if not is_asked and is_sized and "limit" not in roles.options and not roles.clause.with_prep("than"):
        roles.options["form"] = "measure"
    _ends(roles)
    roles.modality = ""
    if roles.options.get("form") == "measure":
        roles.clause.words = [word for word in roles.clause.words if word[0] not in ("EXTREME", "COMPARE")]
    elif "limit" in roles.options and not roles.clause.has("COMPARE"):
        roles.options["comparison"] = "at_most" if roles.verbs & {"reach", "go", "threw"} or roles.clause.has("MODAL") else "exactly"
    elif "limit" not in roles.options and not is_ranked:
        if not (roles.verbs & {"reach", "go"} or roles.clause.has("MODAL")) or not {*roles.named("who")} <= {*roles.context.view.public.seats}:
            raise Unread
        return roles.query("reach", "place", order=0)
    return roles.query("distance", "number", order=0)


def _ends(roles: Roles) -> None:
    """The role `who` is where the walk begins, and `place` where it ends."""
    context, ends = roles.context, _singly(roles.left)
    roles.left = []
    for end in ends:
        end.ids = end.owner.ids if end.owner and not end.ids else [roles.me] if end.ids == [HERE] else end.ids
        end.owner = None
    mine = [end for end in ends if end.ids == [roles.me]]
    ends = [end for end in ends if end not in mine]
    if not ends and not (roles.marked("it", "follows") or mine):
        raise Unread
    if not ends or (len(ends) == 1 and ends[0].prep == "from" and roles.marked("it") and not mine and context.last):
        ends.append(_pointed_room(roles))
    if len(ends) == 1:
        ends.append(Phrase(0, "from", ids=[roles.me]))
    if len(ends) != 2:
        raise Unread
    is_ranked = any(end.is_asked for end in ends) or bool(roles.clause.with_prep("than"))

    def lateness(end: Phrase) -> tuple[bool, ...]:
        return not context.is_person(end), end.is_asked, is_ranked and not end.prep, end.prep != "from"

    for role, end in zip(("who", "place"), sorted(ends, key=lateness), strict=True):
        end_role: Role = "who" if role == "who" else "place"
        roles.fill(end_role, end, "suspect" if end.kind in ("who", "player") else "room")


def doors(roles: Roles) -> Query:
    _measures(roles, "door", "number")
    roles.take(*(each for each in roles.left if each.ids == [CORRIDOR]))
    roles.take(*(phrase for phrase in roles.left if phrase.is_asked and not (phrase.kind or phrase.ids) and roles.places()))
    rooms = roles.places() or [phrase for phrase in roles.left if phrase.is_asked]
    roles.take(*rooms)
    rooms = [room for room in rooms if room.ids or room.det] or rooms
    if len(rooms) > 1:
        raise Unread
    is_pointed = roles.marked("it") and roles.context.last
    room = rooms[0] if rooms else _pointed_room(roles) if is_pointed else Phrase(0, ids=[HERE])
    roles.fill("place", room if room.ids or room.det else Phrase(0, ids=[HERE]), "room")
    query = roles.query("doors", "number", modality="")
    if query.asked and query.limit is None and any(each.det == "any" for each in roles.clause.of_kind("door")):
        return query.but(limit=1)  # Romanian "o ușă"
    if query.form == "whether" and not (query.rival or query.limit is not None) and not roles.clause.has("BE"):
        return query.but(form="measure")  # "doors in the library"
    if query.form != "measure" and not (query.extreme or query.rival or query.limit is not None):
        raise Unread
    return query


def passage(roles: Roles) -> Query:
    nouns = roles.take(*roles.of_kind("passage"))
    if "suggested" in roles.verbs:
        raise Unread
    if any(each.ids and roles.context.is_person(each) and each.ids != [roles.me] for each in roles.left):
        roles.take(*(each for each in roles.of_kind("room") if not (each.ids or each.det)))  # "from the room he is in"
    roles.left += [noun.owner for noun in nouns if noun.owner]
    ends = _singly(sorted(roles.left, key=lambda phrase: (phrase.is_asked, phrase.prep == "to")))
    if len(ends) > 2 or (len(ends) == 2 and roles.people() and all(end.ids for end in ends)):
        ends = [end for end in ends if not roles.context.is_person(end)]
    roles.left = []
    for end in ends:
        end.ids = list(map(roles.context.place_of, end.ids))
    leads = (roles.verbs or any(end.prep == "to" for end in ends)) and not any(end.is_asked and end.prep == "from" for end in ends)
    if not ends or (len(ends) == 1 and ends[0].is_asked and leads and ends[0].kind != "who" and not roles.clause.has("HAVE")):
        if any(noun.is_asked for noun in nouns):
            raise Unread
        is_pointed = roles.marked("it") and not nouns
        last = roles.context.last
        here = Phrase(0, ids=[roles.context.place_of(HERE)])
        ends.insert(0, Phrase(0, ids=list(last.named("who"))) if is_pointed and last and last.named("who") else here)
    if len(ends) > 2 or not all(roles.context.is_place(end) or (end.is_asked and not end.kind) for end in ends):
        raise Unread
    roles.fill("who", ends[0], "room")
    for end in ends[1:]:
        roles.fill("place", end, "room")
    return roles.query("passage", "place", modality="")
