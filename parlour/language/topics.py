"""What a question is about, where its words touch on several things, or on none."""

from dataclasses import replace

from parlour.intents.advice import Help
from parlour.intents.moving import Move
from parlour.intents.notebook import About
from parlour.intents.questions import Question
from parlour.intents.reasoning import Odds
from parlour.intents.replies import Cards
from parlour.intents.theories import Suggest
from parlour.intents.whereabouts import Reach
from parlour.language.lattice import Lattice
from parlour.language.reading import Moment, Reading
from parlour.queries.query import Query
from parlour.rules.cards import ENVELOPE, KINDS, Deck
from parlour.seat.intent import Intent

# "What if I accuse and get it wrong?" is not about how to accuse.
NARROWEST = (
    "fair",
    "difference",
    "signs",
    "wrong",
    "own_cards",
    "summoned",
    "unanswered",
    "passing",
    "blocking",
    "reentering",
)
MOST_UNREAD = 2  # words of a plain call for help


def with_topics(reading: Reading, lattice: Lattice) -> Reading:
    return replace(reading, intents=tuple(_with_topic(intent, lattice) for intent in reading.intents))


def as_of_a_card(reading: Reading, lattice: Lattice, moment: Moment) -> Reading:
    """ "What about the rope?" makes a suggestion only where one is awaited."""
    match reading.intents:
        case [Suggest(formal=False) as half] if len(half.to_json()) == 2 and not moment.awaits([half]):
            card, line = half.suspect or half.weapon or half.room, range(len(lattice.words))
            is_asked = lattice.has("QUESTION", line) or lattice.has("OPENS_QUESTION", line)
            return replace(reading, intents=(About(card=card),)) if card and is_asked else reading
    return reading


def as_a_correction(reading: Reading, lattice: Lattice, moment: Moment) -> Reading:
    """A room with no verb is no move where it corrects a question, "no, I meant the hall", or the marks on offer."""
    line, acts = range(len(lattice.words)), {each.act() for each in reading.intents}
    if "move" not in acts or lattice.has("GO", line):
        return reading
    if moment.context and moment.awaits_yes_or_no and acts & {"mark", "opinion"}:
        marks = tuple(each for each in reading.intents if each.act() != "move")
        return Reading(marks, offer=tuple(each for each in reading.intents if each not in marks))
    is_mended = any(lattice.has(each, line) for each in ("AMEND", "INSTEAD"))
    match reading.intents:
        case [Move(room=str(room))] if is_mended and moment.context and moment.context.last:
            return Reading((Cards(cards=(room,), instead=True),))
    return reading


def as_of_a_kind(reading: Reading, lattice: Lattice) -> Reading:
    """ "The odds for each room" are not those of the likeliest answer."""
    kinds = {edge.value for found in lattice.edges for edge in found.get("KIND", ())}
    is_of_one = reading.intents == (Odds(),) and len(kinds) == 1
    return replace(reading, intents=(Odds().but(kind=kinds.pop()),)) if is_of_one else reading


def as_of_the_envelope(reading: Reading) -> Reading:
    """ "Am I sure of the weapon?" asks which it is: that the envelope holds one goes without saying."""
    match reading.intents:
        case [Question(query=Query(relation="holds", form="whether", negated=False, terms=[who, what]) as query)]:
            if who.ids == (ENVELOPE,) and what.kind in KINDS and not (what.ids or what.excluded or what.conditions):
                which = query.but(form="which", terms=(who, what.but(quantifier="which")))
                return replace(reading, intents=(Question(query=which),))
    return reading


def as_from_here(reading: Reading, lattice: Lattice, deck: Deck) -> Reading:
    """ "How far are the hall and the study?" asks for two distances, and not for the one between them."""
    line = range(len(lattice.words))
    match reading.intents:
        case [Question(query=Query(relation="distance", form="measure") as query)]:
            rooms = tuple(each for each in (*query.named("who"), *query.named("place")) if each in deck.rooms)
            is_a_list = lattice.has("AND", line) and not (lattice.has("FROM", line) or lattice.has("APART", line))
            return replace(reading, intents=(Reach(among=rooms),)) if is_a_list and len(rooms) > 1 else reading
    return reading


def as_of_a_rule(reading: Reading, lattice: Lattice) -> Reading:
    """A question that nothing has read, but which has the words of a narrow rule, gets that rule."""
    line = range(len(lattice.words))
    if reading.intents or not (lattice.has("OPENS_QUESTION", line) or lattice.has("QUESTION", line)):
        return reading
    topic = _with_topic(Help(), lattice)
    is_of_the_rules = lattice.has("MEANING", line) or lattice.has("WHY", line) or lattice.has("MAY_I", line)
    if getattr(topic, "topic", None) in NARROWEST and is_of_the_rules:
        return Reading((topic,))
    return replace(reading, why_not="question") if reading.why_not == "negation" else reading


def _with_topic(intent: Intent, lattice: Lattice) -> Intent:
    if not isinstance(intent, Help):
        return intent
    edges = [edge for found in lattice.edges for edge in found.get("TOPIC", ())]
    said = [edge.value for edge in sorted(edges, key=lambda edge: (edge.start - edge.end, -edge.start))]
    line = range(len(lattice.words))
    if narrow := next((topic for topic in NARROWEST if topic in said), None):
        return intent.but(topic=narrow)
    if intent.topic or lattice.has("WHAT_NOW", line):
        return intent
    is_about_something = sum(map(lattice.is_weighty, lattice.clause_around(0, 0, "STOP", "QUESTION"))) > MOST_UNREAD
    return intent.but(topic=said[0] if said else "unknown" if is_about_something else None)
