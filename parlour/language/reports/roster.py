"""Finds the players, in their order, in a line whose names the house has never heard."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from parlour.language.phrases import expand
from parlour.language.reports.tokens import ME, lists_of, report_of, speller_of
from parlour.rules.cards import Deck, Name
from parlour.rules.edition import RESERVED, built_in, load_edition
from parlour.rules.own_edition import LONGEST_NAME, id_of
from parlour.text import fold

_PIECE = re.compile(r"[^\W\d_]+(?:-[A-ZĂÂÎȘȚ][^\W\d_]+)?(?:['’][^\W\d_]+)?|[,.;:!?&+>/()]")


def roster_in(text: str, language: str, deck: Deck) -> list[Name]:
    """Whoever speaks is among them, as `me`. Where they are gone through twice, the second time gives the order."""
    named = list(_mentions(text, language, deck))
    suspects = {each for box in built_in() for each in load_edition(box).deck.suspects}
    own, pieces = ({name.id for name in named if (name.id in suspects) is is_a_piece} for is_a_piece in (False, True))
    if len(own) >= len(pieces) > 1:  # "Mum is Scarlett, and I am Plum"
        named = [name for name in named if name.id in own]
        named = named if len(pieces) < 2 else [name for name in named if name.id not in deck.suspects]
    named = [next(run) for _, run in groupby(named, lambda name: name.id)]
    if len(named) > 2 and named[0].id == named[-1].id == ME and lists_of(language)["first"] in fold(text):
        named.pop()  # "me first, then Dave and Tom, and I mean to win"
    runs = [_distinct_from(named, start) for start in reversed(range(len(named)))]
    order = max(runs, key=len, default=[])
    missing = {name.id: name for name in (Name(ME, ""), *named) if name.id not in (each.id for each in order)}
    people = [*missing.values(), *order]
    return list(with_nicknames(people, nicknames_in(text, language, people), language))


def nicknames_in(text: str, language: str, people: Sequence[Name]) -> dict[str, str]:
    """Each word of kinship that is put beside a player's name, or said of one, with that player."""
    lists, found = lists_of(language), {}
    names = {fold(word): each.id for each in people for word in each.text.split()[-1:]}
    kin = "|".join(word for key in ("she", "he") for (word,) in expand(lists[key]) if word not in names)
    name, is_, my = (
        "|".join(map(re.escape, names)),
        *(lists[key].replace(" ", "|") for key in ("copulas", "possessives")),
    )
    described = f"(?:(?:{my}) )?(?P<kin>{kin})(?: (?:{my}))?"
    for pattern in (f"(?P<name>{name}) (?:{is_}) {described}", f"{described}(?: (?:{is_}))? (?P<name>{name})"):
        for match in re.finditer(rf"\b{pattern}\b", fold(text)) if names else ():
            found[match["kin"]] = names[match["name"]]
    return found


def with_nicknames(people: Sequence[Name], nicknames: Mapping[str, str], language: str) -> tuple[Name, ...]:
    """A word that two have been called by is left to the later."""
    she = {word for (word,) in expand(lists_of(language)["she"])}

    def renamed(person: Name) -> Name:
        new = [word for word in nicknames if nicknames[word] == person.id]
        kept = [word for word in person.nicknames if word not in nicknames]
        pronoun = person.pronoun or "".join("she" if word in she else "he" for word in new[:1])
        return person._replace(nicknames=(*kept, *new), pronoun=pronoun)

    return tuple(map(renamed, people))


def _distinct_from(named: Sequence[Name], start: int) -> list[Name]:
    run: dict[str, Name] = {}
    for name in named[start:]:
        if run.setdefault(name.id, name) is not name:
            break
    return list(run.values())


def _mentions(text: str, language: str, deck: Deck) -> Iterator[Name]:
    lists, speller = lists_of(language), speller_of(language, deck)
    titles, she, he = ({word for (word,) in expand(lists[key])} for key in ("titles", "she", "he"))
    idle, tokens = set(lists["not_names"].split()), report_of(text, language, deck).tokens
    pieces = list(_PIECE.finditer(text))
    words = [re.split("['’]", piece[0])[0] for piece in pieces]
    known = {
        each.start: each.person or each.classes.get("SUSPECT") for each in tokens if each.is_a("PERSON", "SUSPECT")
    }
    known |= {each.start: ME for each, after in pairwise(tokens) if each.is_a("MY") and after.is_a("TURN")}
    known |= {after.start: ME for each, after in pairwise(tokens) if each.is_a("TURN") and after.is_a("MY")}
    of_the_box = {each.start for each in tokens if each.is_a("BOX", "USUAL_BOX", "WEAPON", "ROOM")}
    mine = {piece.start() for piece in pieces if fold(piece[0]) in lists["possessives"].split()}
    has_capitals = any(word.istitle() and len(word) > 1 for word in words[1:])

    def is_plain(at: int) -> bool:
        """A name, or a word that may stand beside one in a list."""
        word = fold(words[at]) if 0 <= at < len(words) else ","
        return not word.isalpha() or word in idle or is_a_name(at, alone=True)

    def is_a_name(at: int, alone: bool = False) -> bool:
        word, opens = fold(words[at]), not at or words[at - 1] in ".!?"
        if word in (*she, *he) or pieces[at].start() in known:
            return True
        is_of_the_box = pieces[at].start() in of_the_box and word in speller.listed
        if not word[0].isalpha() or word in idle or len(word) == 1 or is_of_the_box:
            return False
        if words[at][0].isupper() and not opens:
            return True
        is_written_so = words[at][0].isupper() or not has_capitals
        return is_written_so and (alone or not speller.is_real(word) or (is_plain(at - 1) and is_plain(at + 1)))

    def only_describes(at: int) -> bool:
        """ "My sister Priya" and "Priya is my sister" are one person."""
        owned = [each for each in (at - 1, at + 1) if 0 <= each < len(words) and pieces[each].start() in mine]
        if not owned or fold(words[at]) not in (*she, *he):
            return False
        before, after = min(at, *owned) - 1, max(at, *owned) + 1
        is_said_of = before > 0 and fold(words[before]) in lists["copulas"].split() and is_a_name(before - 1)
        return is_said_of or (after < len(words) and pieces[after].start() not in known and is_a_name(after))

    def is_oneself(at: int) -> bool:
        """ "I'm Dana" is not two people."""
        before = " ".join(fold(each[0]).replace("’", "'") for each in pieces[max(0, at - 3) : at])
        return any(f" {before}".endswith(f" {each}") for each in lists["introductions"])

    title = ""
    for at, word in enumerate(words):
        if suspect := known.get(pieces[at].start()):
            yield Name(suspect, "")
        elif only_describes(at) or is_oneself(at):
            continue
        elif fold(word) in titles and at + 1 < len(words) and is_a_name(at + 1) and pieces[at + 1].start() not in known:
            title = word
        elif is_a_name(at) and not any(fold(word) in card for card in known.values() if card and card != ME):
            whole = f"{title} {word}".strip()[:LONGEST_NAME]
            kin, own = fold(title or word), id_of(whole)
            own += "_player" * (own in (*RESERVED, *deck.cards))
            yield Name(own, whole.title() if word.islower() else whole, (), "she" if kin in she else "he" * (kin in he))
            title = ""
