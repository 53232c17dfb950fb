"""Questions about where the suspects and the weapons stand."""

from parlour.language.questions.clauses import Phrase, Unread
from parlour.language.questions.context import HERE
from parlour.language.questions.meaning.roles import Roles
from parlour.queries.query import Query, Term

PIECES = ("who", "player", "suspect", "weapon", "piece")


def at(roles: Roles) -> Query:
    _drop_needless_nouns(roles)
    places = roles.places() or [each for each in roles.left if not each.kind and each.prep == "in" and each.is_asked]
    company = _company(roles, places)
    is_together = roles.marked("same")
    if is_together and not roles.clause.of_kind("room", "place"):
        raise Unread
    _place(roles, places, is_implied=is_together or bool(company))
    piece = _piece(roles, places, company)
    if (
        (company and roles.says("HAVE") and not roles.verbs)
        or not (roles.has("place") or company or is_together)
        or (piece.det == "all" and any(each.is_asked for each in places))
    ):
        raise Unread
    roles.fill("who", piece, "suspect" if piece.kind else "piece")
    if beside := tuple(each for phrase in roles.take(*company) for each in phrase.ids):
        term, own = roles.filled[-1]
        roles.filled[-1] = term.but(excluded=beside), own
        roles.add(Term("whom", beside))
    roles.modality = ""
    return roles.query("at", "who", together=is_together, order=0)


def _drop_needless_nouns(roles: Roles) -> None:
    """ "On the board", and the "tokens" of "suspect tokens"."""
    roles.take(*roles.of_kind("board"))
    for noun in (each for each in roles.of_kind("piece") if not (each.owner or each.is_asked)):
        if any(each.at - noun.at in (-1, 1, 2) and not roles.context.is_place(each) for each in roles.left):
            roles.take(noun)


def _company(roles: Roles, places: list[Phrase]) -> list[Phrase]:
    for asked in (each for each in roles.people("with") if each.is_asked):  # "with whom is Plum?"
        for named in (each for each in roles.people("") if each.ids):
            named.prep = "with"
        asked.prep = ""
    company = [each for each in roles.left if each.prep in ("with", "as") and each.ids and each not in places]
    is_armed = any(each in roles.context.deck.weapons for phrase in company for each in phrase.ids)
    if is_armed and any(each.ids for each in places):
        raise Unread  # "Plum, in the hall, with the rope" is a theory
    return company


def _place(roles: Roles, places: list[Phrase], is_implied: bool) -> None:
    roles.take(*places)
    given = [each for each in places if each.ids or each.is_asked]
    named = [each for each in given if each.ids != [HERE]] or given[:1]  # "here in the study"
    if len(named) > 1:
        raise Unread
    for phrase in named or ([] if is_implied else places[:1]):
        roles.fill("place", phrase, "place" if phrase.is_asked else "room")


def _piece(roles: Roles, places: list[Phrase], company: list[Phrase]) -> Phrase:
    context = roles.context
    pieces = [phrase for phrase in roles.left if phrase not in (*company, *roles.numbers())]
    if len(pieces) == 2 and pieces[0].det == "no" and pieces[1].prep in ("by", "of"):  # "unoccupied by any suspect"
        roles.take(pieces.pop(0))
    if not pieces and roles.marked("it"):
        return Phrase(0, ids=[context.latest(list(context.view.public.places))])
    if not pieces and roles.says("BE") and any(each.is_asked for each in places):
        return Phrase(0, ids=[roles.me])  # "unde sunt?"
    if len(pieces) != 1:
        raise Unread
    (piece,) = roles.take(*pieces)
    if piece.owner and piece.kind in ("piece", ""):
        return Phrase(piece.at, ids=piece.owner.ids)
    is_vague = (piece.is_asked and not piece.kind and roles.named("place")) or (piece.kind == "piece" and not piece.det)
    if is_vague or piece.kind == "card" or not set(piece.ids) <= context.view.public.places.keys():
        raise Unread
    piece.kind = "who" if piece.kind == "piece" else piece.kind
    return piece
