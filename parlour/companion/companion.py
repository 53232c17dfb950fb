"""The companion as a table of one seat. Clients know it only as a `Door`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

from parlour.companion import reports, setting_up
from parlour.companion.advice import advised
from parlour.companion.borrowed import OWN_RULES, RULES, PadControls, as_meant, is_borrowed
from parlour.companion.facts import sizes_of
from parlour.companion.mending import is_an_undo, undos_in
from parlour.companion.pad import Accusation, Entry, Pad, actor
from parlour.companion.parting import parted
from parlour.companion.saving import Drawer, Notebook, write_notebook
from parlour.companion.talk import Draft, Outcome, Question, asking, saying, who, worded
from parlour.companion.turns import numbered, open_turn
from parlour.companion.view import next_player, set_aside, view_of
from parlour.deduction.odds import odds
from parlour.files import write_safely
from parlour.intents.advice import Hint
from parlour.intents.follow_ups import Briefly
from parlour.intents.notebook import History, still_open, tell_history, tell_what_bears_on
from parlour.intents.preferences import Option
from parlour.intents.questions import Question as OfFact
from parlour.language.reader import read
from parlour.language.reading import DOUBT, LONGEST_LINE, Moment, Reading
from parlour.language.reports.tokens import ME, Report, report_of
from parlour.narration.line import Line
from parlour.narration.messages import Message, message
from parlour.narration.phrasebook import Wording
from parlour.rules.edition import built_in
from parlour.rules.own_edition import ONE_LINE
from parlour.saves.format import BadSave
from parlour.seat.controls import Controls
from parlour.seat.intent import Intent
from parlour.seat.memory import Memory
from parlour.seat.seat import Seat
from parlour.settings import Preferences
from parlour.table import news
from parlour.table.conversation import QUOTED, converse, moment_of
from parlour.table.door import Reply, Status
from parlour.text import plain

UNDOABLE = 5  # changes
TALK = {"remark": "talk", "pleasantry": "pleasantry", "no_such": "no_such", "other": "no_such"}


@dataclass(frozen=True)
class PadStatus(Status):
    @property
    def bar(self) -> str:
        public = self.view.public
        said = message(f"pad.status.{self.situation}", turn=public.turn, seat=who(public.player))
        return Wording(self.preferences.lang, public.deck)(said)

    def to_json(self) -> dict[str, Any]:
        return {"awaiting": self.awaiting}


class Companion:
    """With no `drawer`, whoever holds it keeps its `text`."""

    people, awaited = [ME], ME

    def __init__(
        self,
        preferences: Preferences,
        edition: str = "",
        drawer: Drawer | None = None,
        remember: Callable[[Mapping[str, Any]], None] = lambda _: None,
    ) -> None:
        self.seat = Seat(
            ME, preferences, lambda seat: cast(Controls, PadControls(seat, lambda: view_of(self.pad), remember))
        )
        self.notebook = Notebook(setting_up.with_box(Pad(), edition).pad or Pad()) if edition else Notebook()
        self._drawer, self._path, self._trouble = drawer, drawer.new_path() if drawer else None, ""

    @property
    def pad(self) -> Pad:
        return self.notebook.pad

    @property
    def text(self) -> str:
        return write_notebook(self.notebook, self.seat.memory)

    def open(self, notebook: Notebook, memory: Memory, path: Path | None = None) -> None:
        self.notebook, self.seat.memory, self._path = notebook, memory, path or self._path

    def welcome(self) -> None:
        if self.pad.people:
            self._recap()
        else:
            self.seat.say("pad.welcome")
            self.seat.tell(*[message("pad.can_carry_on", cue="notice")] * bool(self._drawer and self._drawer.latest()))
        self.seat.tell(*[setting_up.prompt(self.pad)] * (not self.pad.is_ready))

    def say(self, seat: str, text: str) -> Reply:
        controls = cast(PadControls, self.seat.table)
        controls.is_leaving, self.seat.answers, self.seat.is_curt, before = False, [], False, self.pad
        understood = self._hear(text)
        if self.pad.is_ready and (self.pad != before or not self.seat.feed.repeating):
            self._announce(before)
        if self.seat.dialogue.question:
            self.seat.tell(self.seat.dialogue.question.message())
        elif not (self.pad.is_ready or self.notebook.question or controls.is_leaving or self.seat.feed.repeating):
            self.seat.tell(setting_up.prompt(self.pad))
        self._save(before)
        answers = self.seat.answers
        return Reply(ME, controls.is_leaving, understood, answers[0] if len(answers) == 1 else None)

    def since(self, seat: str, number: int, public: bool = False) -> list[Line]:
        if public:
            return []
        self.seat.narrate(with_events=False)
        self.seat.feed.end_reply()
        return self.seat.feed.lines[number:]

    def status(self, seat: str) -> Status:
        question = self.notebook.question
        is_asked = bool(self.seat.dialogue.question or (question and question.holds_up) or not self.pad.is_ready)
        situation = "answer" if is_asked else "report"
        return PadStatus(self.seat.view, self.seat.preferences, situation, situation, is_asked, 0, 0)

    def read(self, seat: str, text: str) -> Reading:
        return read(text, self.seat.preferences.lang, self.seat.deck, self._moment)

    @property
    def _moment(self) -> Moment:
        moment, question = moment_of(self.seat), self.notebook.question
        is_asked = moment.awaits_yes_or_no or bool(question and question.takes_yes_or_no)
        return replace(moment, is_at_a_board=True, awaits_yes_or_no=is_asked)

    def say_in_public(self, seat: str, text: str) -> tuple[Reply, list[Line]]:
        return self.say(seat, text), []

    def prefer(self, seat: str, **preferences: Any) -> None:
        self.seat.table.change(**preferences)

    def close(self) -> None:
        pass

    def _hear(self, text: str) -> bool:
        """Returns whether the line was understood."""
        if len(text) > LONGEST_LINE:
            self.seat.say("lost.too_long", limit=LONGEST_LINE, example="")
            return False
        is_doubtful, text = text.endswith(DOUBT), plain(text.removesuffix(DOUBT)).strip()
        report = report_of(text, self.seat.preferences.lang, self.pad.deck, self.pad.players)
        if not text:
            return True
        told, asked, is_no_news, reply = parted(text, report.language, self.pad.deck, self._moment)
        question = self.notebook.question
        if reply and question and question.takes_yes_or_no and not report.has("YES", "NO", "NOT", "CARD", "WRONG"):
            report, told, asked = report.with_word(reply.upper()), text, ""
        outcome = self._taken_down(told) if told and told != text and report.has("CARD") else None
        if not outcome:
            is_no_news = (is_no_news and not self._may_be_news(report)) or (not told and report.has("ASKS"))
            asked, outcome = "", self._of_the_notebook(report)
            if not (outcome or is_no_news):
                outcome = reports.taken_down(self.pad, report, question)
        if outcome and outcome.pad and is_doubtful:
            self.seat.say("pad.unclear")
            return False
        if outcome:
            self._take(outcome)
        return self._as_in_a_game(report, asked or text) if asked or not outcome else True

    def _may_be_news(self, report: Report) -> bool:
        """Whatever the tagger says: it knows nothing of what the notebook is waiting for."""
        pad, question = self.pad, self.notebook.question
        is_awaited = not pad.is_ready or bool(question and question.holds_up)
        is_open = any(each.is_open for each in pad.turns[-1:])
        is_an_answer = report.has("PERSON") and report.has("SHOW", "PASS", "NOT") and not report.is_a_question
        return is_awaited or report.has("REMOVE", "ENTRY") or (is_open and is_an_answer)

    def _taken_down(self, text: str) -> Outcome | None:
        report = report_of(text, self.seat.preferences.lang, self.pad.deck, self.pad.players)
        return reports.taken_down(self.pad, report, self.notebook.question)

    def _take(self, outcome: Outcome) -> None:
        notebook, outcome = self.notebook, reports.with_conflicts(self.pad, outcome)
        if outcome.pad and outcome.pad != self.pad:
            if not outcome.pad.has_the_names_of(self.pad):
                self.seat.memory = Memory()
            notebook.earlier, notebook.pad = [*notebook.earlier, self.pad][-UNDOABLE:], outcome.pad
            self.seat.dialogue.last = None
        for entry in self.pad.entries[-1:] if outcome.pad else ():
            self.seat.mention(*entry.cards, actor(entry), *dict(getattr(entry, "shown", ())))
        notebook.question, self.seat.dialogue.question, self.seat.pieces = outcome.question, None, ()
        self.seat.tell(*outcome.said)

    def _of_the_notebook(self, report: Report) -> Outcome | None:
        question, is_a_no = (
            self.notebook.question,
            report.has("NEVER_MIND") or (report.has("NO", "NOT") and len(report.tokens) == 1),
        )
        if question and question.kind == "lists":
            return None
        if question and question.kind == "again" and report.has("YES"):
            both = report_of(f"{question.draft.rest}. {report.text}", report.language, self.pad.deck, self.pad.players)
            return self._new_game(self._reseated(both))
        if (
            question
            and question.kind != "advice"
            and is_a_no
            and not report.has("REMOVE")
            and not (question.draft.is_accusing and not report.has("NEVER_MIND"))
        ):
            return Outcome([message("cancelled.other")])
        if is_an_undo(report) and question and question.kind in ("draft", "again"):
            return Outcome([message("cancelled.other")])
        if times := undos_in(report):
            return Outcome([said for _ in range(min(times, UNDOABLE)) for said in self._undo().said])
        if entry := self._asked_for(report):
            return Outcome([self._read_back(entry)])
        if report.has("ANOTHER_GAME") and self.pad.entries and not report.has("NOT", "CARD"):
            return self._another_game(report)
        if report.has("CARRY_ON") and not self.pad.people:
            return self._carry_on()
        if report.has("JUST_A_PAD"):
            converse(self.seat, Reading((Option(setting="facts"),)))
            return Outcome([])
        is_put = report.is_a_question or report.has("ASKS") or not report.has("CARD", "PERSON", "NOT")
        return self._advised(report) if report.has("ADVICE") and self.pad.is_ready and is_put else None

    def _advised(self, report: Report) -> Outcome:
        told = open_turn(self.pad, report) or Outcome([])
        hints = [each for each in self.read(ME, report.text).intents if isinstance(each, Hint)]
        given = advised(told.pad or self.pad, report, hints[0] if hints and not told.pad else Hint())
        return given._replace(said=[*told.said, *given.said], pad=told.pad)

    def _asked_for(self, report: Report) -> Entry | None:
        """ "Read me entry 5"."""
        if report.has("LAST_ENTRY"):
            return next(reversed(self.pad.entries), None)
        is_plain = all(each.is_a("ASKS", "ENTRY", "NUMBER") for each in report.tokens) and report.has("ASKS")
        return numbered(self.pad, report) if is_plain else None

    def _undo(self) -> Outcome:
        notebook, undone = self.notebook, self.pad
        if not notebook.earlier:
            return saying("nothing_to_undo")
        notebook.pad = pad = notebook.earlier.pop()
        if not pad.has_the_names_of(undone):
            self.seat.memory = Memory()
        gone = [
            message("pad.removed", entry=worded(undone, each)) for each in undone.entries if not pad.entry(each.number)
        ]
        back = [message("pad.restored", entry=worded(pad, each)) for each in pad.entries if each not in undone.entries]
        return Outcome([*gone, *back] or [message("pad.undone")])

    def _another_game(self, report: Report) -> Outcome:
        """Who has left, and who begins, wait for the yes."""
        question = Question("again", Draft(rest=report.text))
        return asking(question, "again", seats=[who(each) for each in self._reseated(report).players])

    def _reseated(self, report: Report) -> Pad:
        changed = setting_up.reseated(self.pad.but(entries=()), report)
        return changed.pad if changed and changed.pad else self.pad

    def _new_game(self, pad: Pad) -> Outcome:
        self.open(
            Notebook(Pad(pad.people, pad.edition, everyone_answers=pad.everyone_answers)),
            Memory(),
            self._drawer.new_path() if self._drawer else None,
        )
        return saying("new_game", seats=[who(each) for each in pad.players])

    def _carry_on(self) -> Outcome:
        path = self._drawer.latest(but=self._path) if self._drawer else None
        if not (self._drawer and path):
            return saying("nothing_to_resume")
        try:
            self.open(*self._drawer.open(path), path)
        except BadSave as bad:
            return Outcome([message(f"refused.save_{bad.cause}", file=bad.file)])
        self._recap()
        return Outcome([], question=self.notebook.question)

    def _recap(self) -> None:
        pad, self.notebook.question = self.pad, None
        self.seat.say("pad.resumed", seats=[who(each) for each in pad.players])
        self.seat.tell(*[message("notebook.hand", cards=pad.hand)] * bool(pad.hand))
        self.seat.tell(*(worded(pad, entry) for entry in pad.entries[-1:]))
        for entry in set_aside(pad)[:1]:
            self._take(reports.conflict(pad, entry))

    def _as_in_a_game(self, report: Report, text: str) -> bool:
        seat, reading = self.seat, self.read(ME, text)
        intents = reading.intents or tuple(
            each
            for each in reading.guess
            if each.act() == "save" or (report.is_a_question and each.act() in ("odds", "notebook", "hint"))
        )
        if len(intents) > 1 and Briefly() in intents:
            intents, seat.is_curt = tuple(each for each in intents if each != Briefly()), True
        for intent in (
            as_meant(each, self.pad.deck) if each.act() != "cards" or report.is_a_question else each for each in intents
        ):
            is_a_reply = intent.act() in ("yes", "no", "cards") and bool(seat.dialogue.question or seat.dialogue.offer)
            is_a_reply &= intent == as_meant(intent, self.pad.deck)
            if outcome := self._instead_of(intent, report):
                with seat.as_curt_as_asked():
                    seat.tell(*outcome.said)
                self.notebook.question = outcome.question or self.notebook.question
            elif is_a_reply or is_borrowed(intent, self.pad.is_ready):
                converse(
                    seat,
                    Reading(
                        (intent,), offer=tuple(each for each in reading.offer if each.act() in ("mark", "opinion"))
                    ),
                )
            elif isinstance(intent, OfFact) or intent.act() in ("map", "reach", "where", "look"):
                seat.say("refused.no_pieces" if self.pad.is_ready else "pad.not_set_up")
            else:
                intents = ()
        if not intents and not (reading.names is not None and tell_what_bears_on(seat, reading.names)):
            is_news = report.has("CARD", "SHOW", "PASS") and self.pad.is_ready
            key = "lost_question" if report.is_a_question else "lost_report" if is_news else "lost"
            seat.say(f"pad.{TALK.get(reading.why_not, key) if not is_news else key}", words=text[:QUOTED])
        return bool(intents)

    def _instead_of(self, intent: Intent, report: Report) -> Outcome | None:
        pad, act = self.pad, intent.act()
        if act == "help":
            topic = str(getattr(intent, "topic", ""))
            if topic == "luck":
                return saying("talk")
            return Outcome([message(f"rules.{topic}")]) if topic in RULES else saying(OWN_RULES.get(topic, "help"))
        if act == "undo" and not report.is_a_question:
            return self._undo()
        if act in ("save", "saves", "load"):
            return saying("keeps_itself")
        if act == "new_game" and pad.people:
            return self._another_game(report)
        if not pad.is_ready:
            return None
        if isinstance(intent, History):
            return self._history(intent)
        if act == "turn":
            return saying("next", seat=who(next_player(pad)))
        if isinstance(intent, OfFact) and intent.query.relation == "size" and self.seat.public.unsure:
            self.seat.answers.append("unknown")
            return Outcome([sizes_of(pad)])
        if act == "race" and not getattr(intent, "own", False):
            return saying("rivals")
        if act == "hint" or (isinstance(intent, OfFact) and intent.query.relation == "may_accuse"):
            return advised(pad, report, intent if isinstance(intent, Hint) else Hint(accusing=True))
        if act == "recap":
            said = [*(worded(pad, each) for each in pad.entries[-1:]), message("pad.next", seat=who(next_player(pad)))]
            return Outcome([*said, *still_open(self.seat)])
        if act in ("move", "reach") and report.has("ROOM") and not report.is_a_question:  # "I am in the hall"
            return advised(pad, report, Hint(suggesting=True))
        return None

    def _history(self, asked: History) -> Outcome:
        pad, named = self.pad, self.seat.card(asked.suspect, "suspect", asked.pronoun)
        entries = [each for each in pad.entries if named in (None, actor(each))][-asked.latest :]
        tell_history(self.seat, [*map(self._read_back, entries)] or [message("history.none")], bool(named or asked.all))
        return Outcome([])

    def _read_back(self, entry: Entry) -> Message:
        return message("pad.aside" if entry in set_aside(self.pad) else "pad.entered", entry=worded(self.pad, entry))

    def _announce(self, before: Pad) -> None:
        seat = self.seat
        if not before.is_ready:
            seat.say("pad.ready", seat=who(next_player(self.pad)))
        if self.pad.is_solved:
            is_mine = any(
                isinstance(each, Accusation) and each.right and actor(each) == ME for each in self.pad.entries
            )
            seat.tell(*[*[message("pad.well_done")] * is_mine, message("pad.solved")] * (self.pad != before))
            return
        known = odds(seat.knowledge)
        news.warn_of_marks(seat)
        if seat.preferences.assist == "deduce" and (withdrawn := news.withdrawn_certainties(seat)):
            seat.say("pad.withdrawn", cards=withdrawn)
        news.announce_certainties(seat)
        if seat.preferences.assist == "deduce" and (solution := known.solution()) and seat.is_new(f"solved {solution}"):
            seat.say("odds.certain", **solution._asdict())
        if not known.is_exact and (seat.is_new("sampled") or getattr(seat.dialogue.last, "act", str)() == "odds"):
            seat.say("pad.sampled")

    def _save(self, before: Pad) -> None:
        if not (self._drawer and self._path and self.pad.people):
            return
        try:
            write_safely(self._path, self.text)
            if self.pad.edition not in (before.edition, "", *built_in()) and before.people:
                write_safely(path := self._drawer.new_box(), self.pad.edition.replace(ONE_LINE, "\n") + "\n")
                self.seat.say("pad.box_kept", file=str(path), cue="notice")
            self._trouble = ""
        except OSError as error:
            self.seat.tell(*[message("saves.cannot_write", cause=str(error), cue="notice")] * (not self._trouble))
            self._trouble = str(error)
