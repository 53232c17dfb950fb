"""Makes up a game at a real board, for somebody to tell to the companion in their own words.

    python benchmarks/companion_sheet.py en 7 plan.json > sheet.txt

Each numbered step of the sheet is to become one line. The plan has what the pad must then hold.
"""

import json
import sys
from pathlib import Path
from random import Random

from parlour.narration.phrasebook import phrasebook
from parlour.rules.edition import load_edition

NAMES = {
    "en": "Mum,Dad,Granny,Grandad,Uncle Bob,Auntie Sue,Tom,Priya,Will,Grace,Mark,Jack,Olivia,Mei,Sam,Kwame,Nan,Chris",
    "ro": "Mama,Tata,Bunica,Bunicul,Mihai,Ana,Ioana,Andrei,Radu,Elena,Vlad,Carmen,unchiul Nelu,Irina,George,Alex",
}
TURNS = 20


class Game:
    def __init__(self, language, seed):
        self.chance = chance = Random(f"{language}{seed}")
        self.edition = chance.choice(["uk", "uk", "uk", "us", "2016", "2023", "master-detective"])
        self.deck = load_edition(self.edition).deck
        self.book, self.steps = phrasebook(language, self.deck), []
        size = chance.randint(3, 6)
        by_suspect = chance.random() < 0.15
        names = [self.name(each) for each in self.deck.suspects] if by_suspect else NAMES[language].split(",")
        self.players = ["me", *chance.sample(names, size - 1)]
        self.envelope = [chance.choice(cards) for cards in self.deck.kinds.values()]
        pack = [card for card in chance.sample(self.deck.cards, len(self.deck.cards)) if card not in self.envelope]
        self.spare = chance.choice(["dealt", "dealt", "up", "down"]) if len(pack) % size else "none"
        self.left = [pack.pop() for _ in range(len(pack) % size * (self.spare != "dealt"))]
        first = chance.randrange(size)
        self.order = self.players[first:] + self.players[:first]
        self.hands = {name: pack[at::size] for at, name in enumerate(self.order)}
        self.pad = {"players": [], "edition": "", "hand": [], "entries": []}

    def name(self, card):
        return self.book.noun(card, "short")

    def names(self, cards):
        return " + ".join(map(self.name, cards))

    def step(self, kind, text):
        self.steps.append({"kind": kind, "sheet": text, "pad": json.loads(json.dumps(self.pad))})

    def enter(self, kind, text, **entry):
        self.pad["entries"].append(entry)
        self.step(kind, text)

    def set_up(self):
        self.pad["players"] = self.players
        self.step("players", f"(asked who is playing) in order of play: {', '.join(self.order)}")
        self.pad["edition"] = self.edition
        boxes = {"uk": "the classic British box", "us": "the classic American box", "2016": "2016, with Dr Orchid"}
        self.step("box", f"(asked which box) {boxes.get(self.edition, self.edition)}")
        self.pad["hand"] = sorted(self.hands["me"])
        self.step("hand", f"(asked for your cards) {self.names(self.hands['me'])}")
        least = min(map(len, self.hands.values()))
        if self.spare == "up":
            text = f"(asked who has the extra cards) nobody; they lie face up: {self.names(self.left)}"
            self.pad["sizes"] = dict.fromkeys(self.players, least)
            self.enter("spare", text, holder="table", cards=sorted(self.left), has="all")
        elif self.spare != "none":
            self.pad["sizes"] = {name: len(hand) for name, hand in self.hands.items()}
            longer = [name for name, hand in self.hands.items() if len(hand) > least]
            if longer != ["me"]:
                self.step(
                    "spare", f"(asked who has the extra cards) {', '.join(longer) or 'nobody; they lie face down'}"
                )

    def turn(self, asker):
        chance, at = self.chance, self.players.index(asker)
        cards = [chance.choice(pack) for pack in self.deck.kinds.values()]
        others, passed, shown = self.players[at + 1 :] + self.players[:at], [], {}
        everyone = self.edition == "master-detective"
        for other in others:
            held = [card for card in cards if card in self.hands[other]]
            if not held:
                passed.append(other)
            else:
                shown[other] = chance.choice(held) if "me" in (asker, other) else None
            if shown and not everyone:
                break
        asked, told = f"suggester: {asker}; cards: {self.names(cards)}", passed and chance.random() < 0.6
        passes = f"could not answer: {', '.join(passed)}; " * bool(told and shown)
        shows = [f"{who} (the card: {self.name(card)})" if card else who for who, card in shown.items()]
        outcome = f"showed a card: {', '.join(shows)}" if shown else "nobody could answer"
        entry = {"asker": asker, "cards": sorted(cards), "passed": sorted(passed), "shown": shown}
        style = chance.random()
        if style < 0.22:
            self.enter("ask", f"{asked} (no answers yet)", **entry | {"passed": [], "shown": {}})
            if passed and shown and chance.random() < 0.5:
                self.pad["entries"][-1]["passed"], passes = passed[:1], ""
                self.step("pass", f"(same turn) could not answer: {passed[0]}")
            self.pad["entries"][-1] = entry
            self.step("answer", f"(same turn) {passes}{outcome}")
        elif style < 0.32:
            wrong = chance.choice([card for card in self.deck.weapons if card not in cards])
            if cards[1] not in shown.values():
                slip = [cards[0], wrong, cards[2]]
                text = f"suggester: {asker}; cards: {self.names(slip)}; {passes}{outcome}"
                self.enter("turn", text, **entry | {"cards": sorted(slip)})
                self.pad["entries"][-1] = entry
                self.step("mend", f"(correct your last line) the weapon: {self.name(cards[1])}, not {self.name(wrong)}")
        elif style < 0.42 and len(passed) == len(shown) == 1 and "me" not in (asker, *passed, *shown) and not everyone:
            self.enter(
                "turn", f"{asked}; showed a card: {passed[0]}", **entry | {"passed": [], "shown": {passed[0]: None}}
            )
            self.pad["entries"][-1] = entry
            self.step("mend", f"(correct your last line) the one who showed: {next(iter(shown))}, not {passed[0]}")
        else:
            self.enter("turn", f"{asked}; {passes}{outcome}", **entry)
            if style > 0.95:
                self.pad["entries"].pop()
                self.step("remove", "(have your last line taken out altogether)")

    def aside(self):
        chance, other = self.chance, self.chance.choice(self.players[1:])
        held, lacked = self.hands[other], [card for card in self.deck.cards if card not in self.hands[other]]
        match chance.choice(["seen", "lacks", "missed", "chat", "question", "question", "accused"]):
            case "seen":
                card = chance.choice(held)
                text = f"(outside any turn) you found out by accident: holder {other}, card {self.name(card)}"
                self.enter("fact", text, holder=other, cards=[card], has="all")
            case "lacks":
                card = chance.choice(lacked)
                text = f"(outside any turn) you know for a fact: {self.name(card)} is NOT in the hand of {other}"
                self.enter("fact", text, holder=other, cards=[card], has="none")
            case "missed":
                self.step(
                    "nothing", f"the turn of {other} went by, and you did not catch it or there was no suggestion"
                )
            case "chat":
                self.step("chat", "(a stray remark to the room or to yourself, which gives no fact about any card)")
            case "question":
                self.step("question", "(ask the notebook something, or ask it for advice: whatever you like)")
            case "accused" if not any("accuser" in entry for entry in self.pad["entries"]) and len(self.players) > 3:
                cards = [*self.envelope[:2], chance.choice([c for c in self.deck.rooms if c not in self.envelope])]
                text = f"made a final accusation, which was wrong: {other}; cards: {self.names(cards)}"
                self.enter("accused", text, accuser=other, cards=sorted(cards))
                self.order = [name for name in self.order if name != other]

    def play(self):
        self.set_up()
        for number in range(TURNS):
            self.turn(self.order[number % len(self.order)])
            if self.chance.random() < 0.4:
                self.aside()
        return self.steps


if __name__ == "__main__":
    language, seed, plan = sys.argv[1:]
    games = [Game(language, f"{seed}/{number}").play() for number in range(5)]
    Path(plan).write_text(json.dumps(games), encoding="utf-8")
    for game, steps in enumerate(games, 1):
        print(f"\nGAME {game}")
        for number, step in enumerate(steps, 1):
            print(f"{game}.{number} {step['sheet']}")
