"""What is said at a table that friends have joined over a network."""

from collections.abc import Sequence

from parlour.narration.messages import Message, message
from parlour.rules.actions import Refused
from parlour.seat.company import Company, Person
from parlour.seat.intent import Card, Cost, Done, Intent, Outcome, Who, refuse
from parlour.seat.seat import Seat


def company_of(seat: Seat) -> Company:
    if not seat.table.company:
        raise Refused("no_company")
    return seat.table.company


def named(person: Person) -> Message:
    """Always with the suspect, so that nobody can pass as another by taking their name."""
    return message("party.named" if person.name else "party.nameless", name=person.name, suspect=person.suspect)


class OfTheParty(Intent, frozen=True):
    loosely: bool = False  # its words mean something else at other times


class Chat(OfTheParty, frozen=True):
    cost = Cost.FREE
    in_passing = True
    text: str | None = None

    def perform(self, seat: Seat) -> Outcome:
        if not company_of(seat).others:
            return refuse("no_company")
        if not self.text:
            return refuse("empty_chat")
        company_of(seat).chat(self.text)
        return Done()


class Invite(Intent, frozen=True):
    cost = Cost.SLIGHT

    def perform(self, seat: Seat) -> Outcome:
        if company := seat.table.company:
            link, code, is_local = company.invitation
            seat.say("party.invitation", text=link, words=" ".join(code), cue="invitation")
            seat.tell(*[message("party.local")] * is_local)
        elif not seat.table.can_serve:
            seat.say("party.how_to_serve")
        elif not self.confirmed:
            return self.confirm("invite")
        else:
            seat.say("party.opening", cue="serve")
            seat.table.leave()
        return Done()


class Present(OfTheParty, frozen=True):
    """Who is at the table."""

    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        company = company_of(seat)
        parts = [_described(person, company.me.is_dealt_in) for person in company.others]
        seat.say("party.present" if parts else "party.alone", parts=parts)
        return Done()


def _described(person: Person, is_begun: bool) -> Message:
    states = {
        "stood_in": person.has_stand_in,
        "away": person.is_away,
        "next_deal": is_begun and not person.is_dealt_in,
        "host": person.is_host,
        "here": True,
    }
    return message(f"party.is_{next(filter(states.get, states))}", who=named(person))


class OnPerson(OfTheParty, frozen=True):
    suspect: Card | None = None

    def among(self, likely: Sequence[Person], seat: Seat) -> Person:
        """The one who is named, or else the only one who could be meant."""
        others = company_of(seat).others
        meant = [person for person in others if person.suspect == self.suspect] if self.suspect else likely
        if len(meant) != 1:
            raise Refused("no_such_person" if self.suspect else "which_person", suspect=self.suspect)
        return meant[0]


class StandIn(OnPerson, frozen=True):
    cost = Cost.UNDOABLE

    def perform(self, seat: Seat) -> Outcome:
        company = company_of(seat)
        if seat.is_guest and any(person.is_host and not person.is_away for person in company.others):
            return refuse("host_only")
        absent = [person for person in company.others if person.is_away and not person.has_stand_in]
        person = self.among(absent, seat)
        if not (person.is_away and person.is_dealt_in):
            return refuse("not_away" if person.is_dealt_in else "not_dealt_in", who=named(person))
        company.stand_in(person.suspect)
        return Done()


class Remove(OnPerson, frozen=True):
    cost, who = Cost.SLIGHT, Who.HOST  # it always asks first

    def perform(self, seat: Seat) -> Outcome:
        person = self.among(company_of(seat).others, seat)
        if not self.confirmed:
            return self.but(suspect=person.suspect).confirm("remove")
        company_of(seat).remove(person.suspect)
        return Done()


class SitAs(Intent, frozen=True):
    """What "I'll be Plum" comes to before the deal."""

    cost, has_a_rule = Cost.SLIGHT, False
    suspect: Card

    def perform(self, seat: Seat) -> Outcome:
        company_of(seat).sit_as(self.suspect)
        return Done()


class AllowUndo(Intent, frozen=True):
    """What a yes does, when another person has asked to take a move back."""

    cost, has_a_rule = Cost.UNDOABLE, False
    suspect: Card

    def perform(self, seat: Seat) -> Outcome:
        company_of(seat).allow_undo()
        return Done()
