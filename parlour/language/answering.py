"""Finds the answer to the prompt in a line that is mostly other talk.

The grammar has found every name and every verb. What is decided here is which of them are wished for, and the moment
says what they are for: with a card to show, there are only two or three things that a player can mean.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from parlour.intents.consent import No, Yes
from parlour.intents.moving import Move, Passage, Roll
from parlour.intents.questions import Question
from parlour.intents.theories import Accuse, EndTurn, Show, Suggest
from parlour.language.lattice import Lattice
from parlour.language.parses import written
from parlour.language.questions.context import Context
from parlour.language.ranking import Ranking
from parlour.language.reading import Moment, Reading
from parlour.language.stances import Clause, Stance, clauses_of, sentences_of, stances_of
from parlour.rules.events import Suggested
from parlour.rules.state import Phase
from parlour.seat.intent import Cost, Intent

OTHER_ORDERS = ("NOTE", "MARK", "CIRCLE", "UNMARK", "SAVE", "LOAD", "UNDO", "NEW_GAME", "QUIT", "RESIGN", "HARM")
OF_A_TURN = ("cards", "move", "passage", "roll", "stay", "suggest", "show", "choose", "opinion", "pick", "yes", "no")
RULES = ("cards", "move", "passage", "roll", "show", "suggest", "accuse", "end_turn", "yes", "no")


class Mention(NamedTuple):
    card: str
    kind: str
    stance: Stance
    at: int


class Answer(NamedTuple):
    intents: tuple[Intent, ...] = ()
    is_sure: bool = True


@dataclass(frozen=True)
class Line:
    lattice: Lattice
    context: Context
    is_chat: Callable[[str], bool]
    length: int | None = None  # in clauses, where only its beginning is looked at

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses_of(self.lattice)[: self.length]

    @cached_property
    def stances(self) -> dict[range, Stance]:
        """A question mark with no words of asking is doubt, where the clause only names a theory."""
        found, is_naming = stances_of(self.clauses, self.is_chat), self.context.view.public.may_suggest
        for clause in (each for each in self.clauses if each.is_put and found[each.words] in AFFIRMED):
            is_answered = not (self.clauses[-1].is_put or self.has("SUGGEST"))  # "Plum with the rope? Tosh"
            is_a_theory = is_naming and {"SUSPECT", "WEAPON"} <= self._classes_put() and not is_answered
            is_tagged = any(each.is_put and each.has("CHALLENGE") for each in self.clauses)
            found[clause.words] = found[clause.words] if is_a_theory or is_tagged else Stance.ASKED
        return found

    def _classes_put(self) -> set[str | None]:
        return {token.card_class for each in self.clauses if each.is_put for token in each.names}

    def of(self, *stances: Stance) -> list[Clause]:
        return [clause for clause in self.clauses if self.stances[clause.words] in stances]

    def has(self, *classes: str) -> bool:
        return any(clause.has(*classes) for clause in self.clauses)

    def wishes(self, *classes: str) -> bool:
        words = ((clause, at) for clause in self.of(Stance.WISHED) for at in clause.words)
        return any(self.lattice.has(name, [at]) and not each.rejects(at) for each, at in words for name in classes)

    @cached_property
    def mentions(self) -> list[Mention]:
        return [each for clause in self.clauses for each in self._mentions(clause)]

    def _mentions(self, clause: Clause) -> Iterator[Mention]:
        pending, stance = self.context.view.public.pending, self.stances[clause.words]
        named = {token.start: (str(token.card), str(token.card_class).lower()) for token in clause.names}
        for edges in (self.lattice.edges[at] for at in clause.words if not self.lattice.token_at[at].card):
            kinds = edges.get("A_KIND", ()) if pending and (not clause.names or clause.has("OR", "HIDING")) else ()
            named |= {edge.start: (getattr(pending and pending.theory, edge.value), edge.value) for edge in kinds}
            rooms = edges.get("ALLUSION", ()) if clause.has("GO", "CHOOSING") and not clause.has("ROOM") else ()
            named |= {edge.start: (edge.value, "room") for edge in rooms if edge.value in self.context.deck.rooms}
        for at, (card, kind) in named.items():
            is_addressed = kind == "suspect" and self._is_addressed(clause)
            own = Stance.DENIED if clause.rejects(at) else Stance.TOLD if is_addressed else stance
            yield Mention(card, kind, Stance.LOOSE if self.lattice.token_at[at].doubtful else own, at)

    def _is_addressed(self, clause: Clause) -> bool:
        """ "Take that look off your face, Mrs White"."""
        at = self.clauses.index(clause)
        before = self.clauses[at - 1] if at and clause.follows("BREAK") else None
        is_to_somebody = before and before.has("YOU", "ADDRESSING") and not before.has("THINK")
        return bool(is_to_somebody) and clause.weight <= len(clause.words) and len(clause.tokens) == 1

    def chosen(self, kind: str = "", among: Sequence[str] = ()) -> Mention | None:
        """The one that is wished for. Of two, the later stands only if the player has thought again."""
        fitting = [each for each in self.mentions if each.kind == kind or each.card in among]
        for stance in AFFIRMED:
            if not (found := [each for each in fitting if each.stance is stance]):
                continue
            last = found[-1]
            if any(each.card == last.card and each.stance is Stance.DENIED and each.at > last.at for each in fitting):
                return None
            since = max((each.at for each in found if each.card != last.card), default=None)
            between = self.lattice.token_at[since : last.at] if since is not None else ()
            is_settled = any(each.is_a("AMEND", "BUT") for each in between) and not any(
                each.is_a("OR") for each in between
            )
            return last if since is None or is_settled else None
        return None

    def pointed_at(self, kind: str = "", among: Sequence[str] = ()) -> Mention | None:
        """The only such card in the talk that leads up to a wish with a pronoun."""
        wish = next((each for each in reversed(self.of(Stance.WISHED)) if each.has("POINTING")), None)
        told = [each for each in self.mentions if (each.kind == kind or each.card in among) and wish]
        told = [each for each in told if wish and each.at < wish.words.start]
        return told[0]._replace(stance=Stance.WISHED) if len({each.card for each in told}) == 1 else None

    @cached_property
    def is_open(self) -> bool:
        """It ends in a question, is taken back, or asks for something else."""
        telling = [each for each in self.of(*AFFIRMED) if each.names or each.has(*ANSWERING)]
        later = self.clauses[self.clauses.index(telling[-1]) + 1 :] if telling else []
        asks = any(self.stances[each.words] is Stance.ASKED and not each.has("CHALLENGE") for each in later)
        takes_back = any(each.has("RETRACT") or _is_only_a_no(each) for each in later)
        is_torn = any(each.has("OR", "WAVERING") for each in telling)
        return asks or takes_back or is_torn or self.wishes(*OTHER_ORDERS)


def _is_only_a_no(clause: Clause) -> bool:
    telling = [each for each in clause.tokens if not each.is_a("FILLER", "THINK")]
    return bool(telling) and all(each.is_a("NOT", "AMEND") for each in telling)


AFFIRMED = (Stance.WISHED, Stance.LOOSE)
ANSWERING = ("GO", "ONWARD", "ROLL", "PASSAGE", "ACCUSE", "END_TURN", "DONE", "AS_BEFORE", "AS_THEY_DID", "A_KIND")


def as_an_answer(
    reading: Reading, ranking: Ranking, lattice: Lattice, moment: Moment, is_chat: Callable[[str], bool]
) -> Reading:
    context = moment.context
    is_prompted = context and context.view.public.awaited == context.view.me and not moment.is_gathering
    if not (context and is_prompted) or moment.is_at_a_board or reading.why_not in ("foreign", "part"):
        return reading
    line = Line(lattice, context, is_chat)
    if not line.clauses:
        return reading
    if before := _before_the_rest(reading, line, moment):
        return replace(reading, intents=reading.intents + before)
    if reading.intents and not _misses_the_point(reading, line, moment):
        return reading
    intents, is_sure = _answer(line, moment)
    rules = {phrase.rule: phrase for phrase in sorted(ranking.chart.phrases, key=lambda phrase: phrase.score)}
    found = [rules.get(intent.act()) or next(filter(None, map(rules.get, RULES)), None) for intent in intents]
    trees = tuple(written(ranking.chart.tree(phrase), lattice) for phrase in found if phrase)
    if intents and (is_sure or _is_seconded(intents, reading, line, ranking.judge.hears_chat)):
        return Reading(intents, trees=trees)
    is_better = intents and not reading.intents and (not reading.guess or isinstance(intents[0], Show))
    return Reading(guess=intents, trees=trees) if is_better else reading


def _before_the_rest(reading: Reading, line: Line, moment: Moment) -> tuple[Intent, ...]:
    """The answer in "Revolver. What did White ask?" is played last, so that the question is of the game as it stood."""
    facts = [
        each for each in reading.intents if isinstance(each, Question) and not each.query.relation.startswith("may_")
    ]
    first, *others = sentences_of(line.clauses)
    if not (
        others and reading.intents and all(each in facts or each.act() in ("note", "mark") for each in reading.intents)
    ):
        return ()
    head = replace(line, length=len(first))
    is_an_answer = all(each.is_exact and not each.is_put for each in first) and not moment.is_final
    is_about_it = any(each.has("POINTING") for each in others[0]) and bool(facts)  # "The hall. Who has it?"
    answer = _answer(head, moment) if is_an_answer and not is_about_it else Answer()
    return answer.intents if answer.is_sure and all(isinstance(each, Show) for each in answer.intents) else ()


def _is_seconded(intents: Sequence[Intent], reading: Reading, line: Line, is_chat: bool) -> bool:
    """A loose answer is taken if the usual reading guessed at the same cards, and no word of the line is against it."""

    def cards(meant: Sequence[Intent]) -> set[object]:
        slots = (value for each in meant for slot, value in each.to_json().items() if slot != "act")
        found = (each for value in slots for each in (value if isinstance(value, list | tuple) else [value]))
        return {each for each in found if each in line.context.deck.cards} - {line.context.view.room}

    is_same = cards(intents) == cards(reading.guess) and (cards(intents) or intents == reading.guess)
    is_misspelt = any(token.doubtful for token in line.lattice.tokens)
    is_opposed = is_misspelt or any(
        each.stance is Stance.DENIED and each.card in cards(intents) for each in line.mentions
    )
    return bool(reading.guess and is_same) and not (is_chat or is_opposed or line.of(Stance.SUPPOSED, Stance.ASKED))


def _misses_the_point(reading: Reading, line: Line, moment: Moment) -> bool:
    """It was read as a remark though it has a wish in it, or as a move that cannot be made."""
    public, intents = line.context.view.public, reading.intents
    is_asked_for = any(each.opens_with("OPENS_TELLING", "SEARCH", "ASK_GUEST") for each in line.clauses)
    if line.wishes("AS_THEY_DID") or (moment.is_final and (line.wishes("WITHDRAWING") or intents == (Accuse(),))):
        return True
    if (showable := line.context.view.showable) and any(isinstance(each, Show) for each in intents):
        cards = [each.card for each in intents if isinstance(each, Show)]
        is_a_viewer = line.has("AS_BEFORE") and not {*cards}.isdisjoint(public.seats)  # "the one I showed Green"
        return is_a_viewer or (not {*cards} <= {None, "same", *showable} and len(line.clauses) > 1)
    if showable and line.wishes("AS_BEFORE") and not (is_asked_for or line.of(Stance.ASKED)):
        return all(each.cost is Cost.FREE for each in intents)
    if all(each.cost is Cost.FREE or each.act() == "opinion" for each in intents):
        is_talk = all(each.act() in ("question", "speak", "examine", "opinion", "about", "help") for each in intents)
        is_a_card = line.context.view.showable and line.wishes("CHOOSING", "A_KIND")
        is_apart = (
            is_a_card or any(each.after for each in line.clauses[1:]) or line.clauses[0].opens_with("SETTING_OFF")
        )
        return is_talk and is_apart and not is_asked_for
    if not all(each.act() in OF_A_TURN for each in intents):
        return False
    first, rooms = intents[0], {each.card for each in line.mentions if each.kind == "room"}
    signs = (
        isinstance(first, Suggest)
        and not (first.room or public.may_suggest)
        and line.wishes("GO", "ONWARD", "PASSAGE"),
        isinstance(first, Suggest) and public.may_suggest and not first.room and bool(rooms) and line.wishes("GO"),
        isinstance(first, Suggest) and len(line.clauses) > 1 and bool(line.context.view.showable),
        any(isinstance(each, Passage) for each in intents)
        and ((bool(rooms) and len(line.clauses) > 1) or not line.wishes("PASSAGE")),
        first.act() == "cards" and len(rooms) > 1,
    )
    return any(signs)


def _answer(line: Line, moment: Moment) -> Answer:
    view = line.context.view
    if moment.is_final:
        return _verdict(line)
    if line.is_open or not (moment.awaited or moment.awaits_yes_or_no):
        return Answer()
    if view.showable:
        return _card_to_show(line)
    if view.public.phase is Phase.END:
        return _end_of_turn(line)
    is_completing = "accuse" in (moment.awaited or ())  # an accusation may be half made
    return Answer() if is_completing or line.wishes("ACCUSE", "LIKE_ACCUSE") else _turn(line)


def _verdict(line: Line) -> Answer:
    """A no costs nothing, so it is taken anywhere. A yes must open or close the line, with no doubt beside it."""
    clauses = line.clauses
    sure = [
        each
        for each in clauses
        if each.stance is Stance.WISHED and each.has("YES") and not (each.has("OKAY") or each.names)
    ]
    sure = [each for each in sure if each.is_exact and len(clauses) > 1 and not line.has("OR", "ASK")]
    is_a_no = any(
        all(token.is_a("NO", "AMEND", "FILLER") for token in each.tokens) and each.has("NO") for each in clauses
    )
    if (line.has("WITHDRAWING") or is_a_no) and not (sure or line.mentions[1:]):
        return Answer() if clauses[-1].is_put or clauses[-1].asks else Answer((No(),))
    wished = {each.kind: each.card for each in line.mentions if each.stance is Stance.WISHED}
    if len(wished) == 1 and line.has("INSTEAD", "DROPPING") and not line.of(Stance.ASKED):  # it is read back again
        return Answer((Accuse().but(**wished),))
    is_doubted = line.of(Stance.ASKED, Stance.SUPPOSED) or line.has("HOLDING_OFF", "AMEND", "WITHDRAWING", "RETRACT")
    is_qualified = (
        any(each.follows("BUT") or (each.follows("AND") and len(each.after) == 1) for each in clauses)
        or line.mentions
        or line.has(*OTHER_ORDERS, "REPORT")
    )
    is_denied = bool(line.of(Stance.DENIED)) and not (clauses[-1] in sure or clauses[-1].has("ACCUSE"))
    is_placed = bool(sure) and (sure[0] is clauses[0] or sure[-1] is clauses[-1])
    return Answer((Yes(),) * (is_placed and not (is_doubted or is_qualified or is_denied)))


def _card_to_show(line: Line) -> Answer:
    view = line.context.view
    shown = [each for each in view.answers if each.shower == view.me and each.card in view.showable]
    if line.wishes("AS_BEFORE") or any(each.has("AS_BEFORE") for each in line.of(Stance.LOOSE)):
        viewers = [each.card for each in line.mentions if each.card in {answer.seat for answer in shown}]
        for fitting in (viewers, [view.public.player], view.public.seats):
            if len(cards := {each.card for each in shown if each.seat in fitting}) == 1:
                return Answer((Show(card=cards.pop()),))
    others = [each for each in view.showable if each != view.public.player] if len(line.mentions) > 1 else ()
    card = line.chosen(among=others) or line.chosen(among=view.showable)
    denied = {each.card for each in line.mentions if each.stance is Stance.DENIED}
    strays = [each for each in line.mentions if each.stance is Stance.WISHED and each.kind != "suspect"]
    if card and card.stance is Stance.WISHED:
        return Answer(
            (Show(card=card.card),), all(each.card == card.card or each.card in view.showable for each in strays)
        )
    if len(left := {*view.showable} - denied) == 1 < len(view.showable):
        return Answer((Show(card=left.pop()),), line.has("HIDING", "THE_OTHER"))
    if card := card or line.pointed_at(among=[each for each in view.showable if each not in view.public.seats]):
        return Answer((Show(card=card.card),), card.stance is Stance.WISHED and line.wishes("SEE", "SHOW"))
    return Answer()


def _end_of_turn(line: Line) -> Answer:
    if line.wishes("ACCUSE", "SOLVING", "SAME_AGAIN", "AS_BEFORE"):
        named = {each.kind: each.card for each in line.mentions if each.stance is Stance.WISHED}
        return Answer((Accuse().but(**named),))
    is_put_off = any(each.has("ACCUSE") for each in line.of(Stance.DENIED))
    is_ended = line.wishes("END_TURN", "DONE", "PASSING_ON") or (line.wishes("FINISH") and line.wishes("TURN"))
    return Answer((EndTurn(),) * (is_ended or is_put_off), is_ended)


def _turn(line: Line) -> Answer:
    public, theory = line.context.view.public, _theory(line)
    if public.phase is Phase.SUGGESTION:
        return theory
    move = _move(line, bool(theory.intents))
    if not move.intents:
        return theory if public.may_suggest else Answer()
    is_whole = any(getattr(each, "suspect", "") and getattr(each, "weapon", "") for each in theory.intents)
    if is_whole and not isinstance(move.intents[0], Roll):
        return Answer(move.intents + theory.intents, move.is_sure and theory.is_sure)
    return move._replace(is_sure=move.is_sure and not (theory.intents and theory.is_sure))


def _move(line: Line, has_a_theory: bool) -> Answer:
    view, room = line.context.view, line.chosen("room")
    public, is_opening = view.public, view.public.phase is Phase.TURN
    if room and room.card != view.room and (room.stance is Stance.WISHED or not line.wishes("ROLL", "PASSAGE")):
        is_sure = room.stance is Stance.WISHED or (line.wishes("GO") and len(sentences_of(line.clauses, "BUT")) > 1)
        return Answer((Move(room=room.card),), is_sure)
    if any(each.kind == "room" and each.stance is Stance.WISHED and each.card != view.room for each in line.mentions):
        return Answer()
    if is_opening and view.place in public.edition.board.passages and line.wishes("PASSAGE", "HIDDEN_WAY"):
        return Answer((Passage(),))
    is_pointed_at = line.has("PASSAGE") and line.wishes("POINTING") and line.wishes("GO", "TAKE", "GOING_IN")
    if is_opening and view.place in public.edition.board.passages and is_pointed_at and not line.has("ROOM"):
        return Answer((Passage(),))
    if is_opening and line.wishes("ROLL", "DICE") and not line.wishes("GO", "ONWARD") * line.wishes("POINTING"):
        return Answer((Roll(),), line.wishes("ROLL", "WISHING", "CHOOSING"))
    if public.may_suggest and (has_a_theory or line.wishes("STAY")):
        return Answer()
    goes = line.wishes("GO", "ONWARD", "GOING_IN") or (line.wishes("AS_BEFORE") and not view.room)
    named = {each.card for each in line.mentions if each.kind == "room" and each.card != view.room}
    if goes and (room := line.pointed_at("room")) and room.card != view.room:
        return Answer((Move(room=room.card),), room.card not in view.hand)
    told = [each.card for each in line.mentions if each.card in named and each.stance is Stance.TOLD]
    if goes and len(named) == 1 and told and not line.wishes("ONWARD"):
        return Answer((Move(room=told[0]),), False)
    if goes and not named and line.wishes("THERE"):
        return Answer((Move(room="same"),))
    is_bound = line.wishes("ONWARD", "GOING_IN", "AS_BEFORE") or (goes and line.wishes("POINTING"))
    return Answer((Move(),) * (goes and (is_bound or not named)), is_bound and not line.wishes("DIRECTION"))


def _theory(line: Line) -> Answer:
    named = {kind: line.chosen(kind) for kind in ("suspect", "weapon")}
    if any(named.values()):
        named = {kind: each or line.pointed_at(kind) for kind, each in named.items()}
    cards = {kind: each.card for kind, each in named.items() if each}
    if line.wishes("AS_THEY_DID") and (theirs := _theirs(line)):
        own = {kind: card for kind, card in cards.items() if card != theirs.seat}
        return Answer((Suggest(suspect=theirs.theory.suspect, weapon=theirs.theory.weapon).but(**own),))
    if "weapon" in cards and "suspect" not in cards and line.wishes("ME", "MYSELF"):
        cards["suspect"] = line.context.view.me
    is_repeated = line.wishes("AS_BEFORE", "SAME_AGAIN") and (line.context.view.public.may_suggest or bool(cards))
    cards = dict.fromkeys(named, "same") | cards if is_repeated else cards
    is_wished = is_repeated or any(each and each.stance is Stance.WISHED for each in named.values())
    is_whole = len(cards) == len(named)
    is_whole_or_alone = is_whole or not (line.of(Stance.SUPPOSED, Stance.LOOSE) or line.has("GO", "PLEASANTRY", "ROOM"))
    is_sure = (
        all(each.stance is Stance.WISHED for each in named.values() if each)
        and is_whole_or_alone
        and (is_whole or not any(each.kind not in (*cards, "room") for each in line.mentions))
    )
    is_a_challenge = is_whole and line.has("DISPROVE") and line.has("CHALLENGE")  # "can anyone disprove that?"
    return Answer((Suggest().but(**cards),) * (is_wished or is_whole), is_sure or is_a_challenge)


def _theirs(line: Line) -> Suggested | None:
    view, named = line.context.view, [each.card for each in line.mentions]
    others = [each for each in view.log if isinstance(each, Suggested) and each.seat != view.me]
    return next(reversed([each for each in others if each.seat in named] or others), None)
