"""Builds a query from a clause, one role at a time. Whatever is left over makes the clause unread."""

from typing import Any, cast

from parlour.language.questions.clauses import Clause, Phrase, Unread
from parlour.language.questions.context import HERE, Context
from parlour.queries.facts import EVENTS
from parlour.queries.query import Comparison, Kind, Query, Role, Term

KINDS: dict[str, Kind] = {"card": "card", "suspect": "suspect", "weapon": "weapon", "room": "room", "piece": "piece"}
MODALITIES = ("unknown", "known", "possible")  # the first that is said counts
PARTIES = ("who", "whom")


def holding(*holders: str, negated: bool = False) -> Query:
    return Query("holds", (Term("who", holders), Term("what", quantifier="which")), "which", negated)


def standing(state: str) -> Query:
    return Query(state, (Term("what", quantifier="which"),), "which")


class Roles:
    def __init__(self, clause: Clause, context: Context) -> None:
        self.clause, self.context, self.me = clause, context, context.view.me
        self.verbs = set(clause.values("VERB"))
        self.left = [phrase for phrase in clause.phrases if phrase.prep not in ("except", "than")]
        self.filled: list[tuple[Term, Phrase | None]] = []
        self.options: dict[str, Any] = {}
        self.negated = clause.has("NOT") or any(each.det == "no" for each in clause.phrases)
        self.modality = next((each for each in MODALITIES if clause.has("MODAL", each)), "")

    def marked(self, *marks: str) -> bool:
        return self.clause.has("MARK", *marks)

    def says(self, *word_classes: str) -> bool:
        return any(map(self.clause.has, word_classes))

    def of_kind(self, *kinds: str) -> list[Phrase]:
        return [phrase for phrase in self.left if phrase.kind in kinds]

    def people(self, *preps: str) -> list[Phrase]:
        return [each for each in self.left if self.context.is_person(each) and (not preps or each.prep in preps)]

    def places(self, *preps: str) -> list[Phrase]:
        return [each for each in self.left if self.context.is_place(each) and (not preps or each.prep in preps)]

    def numbers(self) -> list[Phrase]:
        return [each for each in self.left if each.number is not None and not (each.kind or each.ids or each.is_asked)]

    def take(self, *phrases: Phrase) -> list[Phrase]:
        self.left = [phrase for phrase in self.left if phrase not in phrases]
        return list(phrases)

    def has(self, role: str) -> bool:
        return any(term.role == role for term, _ in self.filled)

    def named(self, role: str) -> list[str]:
        return [each for term, _ in self.filled if term.role == role for each in term.ids]

    def add(self, term: Term) -> None:
        self.filled.append((term, None))

    def give(self, role: Role, *ids: str) -> None:
        """A role that goes without saying."""
        if not self.has(role):
            self.add(Term(role, ids))

    def fill(self, role: Role, phrase: Phrase, kind: Kind) -> None:
        """`kind` is what "who" or "what" alone ranges over."""
        self.take(phrase)
        self.filled.append((self.term(role, phrase, kind), phrase))

    def term(self, role: Role, phrase: Phrase, kind: Kind) -> Term:
        if phrase.kind in ("who", "player") and role == "what":
            kind = "suspect"
        elif phrase.kind == "player" and kind == "holder":
            kind = "player"
        elif phrase.kind in KINDS:
            kind = KINDS[phrase.kind] if role != "place" or phrase.kind == "room" else kind
        elif phrase.kind not in ("", "who", "player", "place") and kind != "turn":
            raise Unread
        ids = [self.context.place_of(each) if each == HERE else each for each in phrase.ids]
        if phrase.kind in KINDS and ids and phrase.kind != "piece" and phrase.is_asked:
            ids = [each for each in ids if phrase.kind in ("card", self.context.deck.kind_of.get(each))]
        conditions = [standing(phrase.state)] if phrase.state else []
        if phrase.owner and not phrase.ids:
            if not phrase.owner.ids:
                raise Unread
            conditions.append(holding(*phrase.owner.ids))
        is_all = phrase.det == "all" or (phrase.joined in ("and", "both") and phrase.det not in ("any", "no"))
        quantifier: Any = "which" if phrase.is_asked else "all" if is_all else "any"
        return Term(role, tuple(ids), kind, quantifier, conditions=tuple(conditions))

    def subject(self) -> Phrase | None:
        """A subject pronoun, or else the last person before the verb, or else the first after it."""
        people = [each for each in self.people("") if each.case != "object"]
        verbs = [at for name, value, at in self.clause.words if name == "VERB" and value != "guilty"]
        verb = max(verbs or self.clause.places("VERB") or self.clause.places("HAVE") or [0])
        before = [each for each in people if each.at < verb]
        pronouns = [each for each in people if each.case == "subject"]
        return next(iter(pronouns or before[::-1] or people), None)

    def pointed_cards(self) -> Term:
        """What "it" stands for."""
        last, deck = self.context.last, self.context.deck
        is_answer = last and last.asked and last.asked.role == "what" and self.context.found
        cards = (self.context.found if is_answer else last.named("what")) if last else ()
        return Term("what", tuple(cards) or (self.context.latest(deck.cards),))

    def query(self, relation: str, measured: Role = "turn", **options: Any) -> Query:
        self._count(measured)
        if self.left:
            raise Unread
        self._exclude()
        self._widen_scope()
        terms = tuple(term for term, _ in self.filled)
        asked = next((phrase for term, phrase in self.filled if term.quantifier == "which" and phrase), None)
        orders = {int(order) for order in self.clause.values("ORDER")}
        negated, modality = self._polarity()
        if len(orders) > 1 or (self.named("who") and self.named("who") == self.named("whom") and relation in EVENTS):
            raise Unread
        query = Query(relation, terms, negated=negated, order=sum(orders))
        form = asked.det if asked and asked.is_asked else "whether"
        query = query.but(**{"form": form, "modality": modality} | options | self.options)
        if (query.extreme and not query.asked and query.form != "measure") or (query.asked and query.form == "measure"):
            raise Unread
        return query

    def _polarity(self) -> tuple[bool, str]:
        """ "Cannot have" is "surely has not", and "not known to have" is "unknown"."""
        if not (self.negated and self.modality):
            return self.negated, self.modality
        is_outside = any(at < min(self.clause.places("MODAL"), default=0) for at in self.clause.places("NOT"))
        if self.modality != "possible" and is_outside:
            return False, "unknown"
        return True, "known" * (self.modality == "known")

    def _count(self, measured: Role) -> None:
        """ "Twice", "the most cards", "more than Green", "within eight steps"."""
        clause, options = self.clause, self.options
        comparison = cast(Comparison, next(iter(clause.values("COMPARE")), "exactly"))
        others = [each for each in self.filled if each[1] and not each[1].is_asked and not each[1].ids]
        counted = [(term, phrase) for term, phrase in others if phrase and not phrase.det and term.role != "turn"]
        limits = [own.number for _, own in others if own and own.number is not None and not own.owner]
        limits += [phrase.number or 0 for phrase in self.take(*self.numbers())]
        for phrase in clause.with_prep("than"):
            if phrase.number is not None:
                limits.append(phrase.number)
            else:
                options["rival"] = self._rival(phrase)
        if limits:
            options.setdefault("limit", limits[0])
        if extreme := next(iter(clause.values("EXTREME")), ""):
            options["extreme"] = extreme
        elif clause.has("COMPARE", "more", "less") and not options.keys() & {"limit", "rival"}:
            options["extreme"] = "most" if comparison == "more" else "least"
        if len(limits) > 1 or (options.keys() >= {"extreme", "limit"}):
            raise Unread
        is_compared = bool(options.keys() & {"extreme", "limit", "rival"})
        if is_compared:
            options.setdefault("comparison", comparison)
        if is_compared and measured != "number" and "measured" not in options and not self.marked("often"):
            rival = options.get("rival")
            measured = rival.role if rival and not rival.ids else counted[-1][0].role if counted else measured
        options.setdefault("measured", measured)

    def _rival(self, phrase: Phrase) -> Term:
        context = self.context
        for term, own in sorted(self.filled, key=lambda each: bool(each[1] and each[1].prep) != phrase.is_oblique):
            is_alike = own and context.is_person(own) == context.is_person(phrase) and term.role != "turn"
            if own and is_alike and (own.det or bool(own.ids) == bool(phrase.ids)):
                rival = self.term(term.role, phrase, term.kind)
                return rival.but(conditions=rival.conditions or term.conditions)
        raise Unread

    def _exclude(self) -> None:
        for phrase in self.clause.with_prep("except"):
            ids = phrase.ids or self.context.deck.kinds.get(phrase.kind, ())
            is_person = self.context.is_person(phrase)
            if phrase.owner and phrase.owner.ids and not phrase.ids and phrase.kind in ("", "card", "hand"):
                is_person, ids = not phrase.kind or phrase.kind == "hand", phrase.owner.ids
                if not is_person:
                    self._narrow(False, conditions=(holding(*ids, negated=True),))
                    continue
            if not ids:
                raise Unread
            self._narrow(is_person, tuple(self.context.place_of(each) if each == HERE else each for each in ids))
        if self.clause.has("STRANDED", "except"):  # "other than that"
            self._narrow(False, self.pointed_cards().ids)
        if self.marked("else") and not self.clause.with_prep("except"):
            self._leave_out_the_known()
        if self.has("who") and self.has("whom"):  # nobody shows a card to themselves
            parties = [each for role in PARTIES for each in self.named(role)]
            self.filled = [
                (term.but(excluded=(*term.excluded, *parties)) if term.role in PARTIES and not term.ids else term, own)
                for term, own in self.filled
            ]

    def _open_terms(self) -> list[Term]:
        terms = (
            term for term, _ in self.filled if term.role != "turn" and (term.quantifier == "which" or not term.ids)
        )
        return sorted(terms, key=lambda term: term.quantifier != "which")

    def _narrow(self, is_person: bool, excluded: tuple[str, ...] = (), conditions: tuple[Query, ...] = ()) -> None:
        terms = self._open_terms()
        fitting = [term for term in terms if (term.kind in ("player", "holder")) == is_person]
        is_suspect = is_person and terms and terms[0].kind in ("suspect", "card", "piece") and excluded != (self.me,)
        target = next(iter(terms if is_suspect or not fitting else fitting), None)
        if not target:
            raise Unread
        narrowed = target.but(excluded=target.excluded + excluded, conditions=target.conditions + conditions)
        self.filled = [(narrowed if term is target else term, own) for term, own in self.filled]

    def _leave_out_the_known(self) -> None:
        """ "Who else?" leaves out whoever was just spoken of, and otherwise the speaker."""
        terms, last = self._open_terms(), self.context.last
        if not terms:
            return
        others = next((term for term, own in self.filled if own and self.context.is_person(own) and not own.ids), None)
        if others and others is not terms[0] and not self.marked("it", "follows"):  # "in other people's hands"
            self.filled = [
                (t.but(kind="player", excluded=(self.me,)) if t is others else t, own) for t, own in self.filled
            ]
            return
        is_person = terms[0].role in PARTIES and terms[0].kind != "room"
        named = {each for term, _ in self.filled for each in term.ids}
        is_follow_up = self.marked("it", "follows", "pronoun") or not named.isdisjoint(self.context.found)
        found = self.context.found if last and last.asked and last.asked.role == terms[0].role else ()
        known = (*last.named(terms[0].role), *found) if last and is_follow_up else (self.me,) * is_person
        if others and any(own and own.kind == "player" and term is others for term, own in self.filled):  # "opponents"
            self.filled = [(t.but(kind="player") if t is others else t, own) for t, own in self.filled]
            known = (self.me, *known) if is_follow_up and self.marked("follows") else (self.me,)
        self._narrow(is_person, known)

    def _widen_scope(self) -> None:
        """In "is there anyone who has not…" and "has anyone passed twice", the "anyone" is tried one by one."""
        if any(term.quantifier == "which" for term, _ in self.filled):
            return
        denials = [*self.clause.places("NOT"), *(each.at for each in self.clause.phrases if each.det == "no")]
        is_compared = bool(self.options.keys() & {"limit", "rival"})
        scopes = [*denials, *(own.at for term, own in self.filled if own and term.quantifier == "all")]
        for index, (term, own) in enumerate(self.filled):
            is_counted = is_compared and term.role == self.options["measured"]
            if own and own.det == "any" and not is_counted and (is_compared or own.at < min(scopes, default=0)):
                self.filled[index] = term.but(quantifier="which"), own
                return
