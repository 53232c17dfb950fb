"""Yes and no, whose meaning depends on the open question and on what was just offered."""

from parlour.intents.moving import Move, obvious_room
from parlour.intents.theories import Accuse, Show, Suggest
from parlour.intents.watching import Skip
from parlour.narration.messages import message
from parlour.rules.state import Phase
from parlour.seat.intent import Ask, Cost, Done, Intent, Outcome, Refuse, means, refuse
from parlour.seat.seat import Seat


class Yes(Intent, frozen=True):
    """A plain yes answers the open question. "Do that" takes the advice, even in the middle of one."""

    cost, in_passing = Cost.FINAL, True
    as_advised: bool = False
    weak: bool = False  # "ok" may only mean "I see"

    def perform(self, seat: Seat) -> Outcome:
        dialogue = seat.dialogue
        question, offer, dialogue.offer = dialogue.question, dialogue.offer, ()
        if offer and not question and self.weak:
            return Ask("guess", offer[0], offer[1:])
        if offer and (self.as_advised or not question or (question.wants and not self.weak)):
            dialogue.question = question if isinstance(offer[0], No) else None
            return means(*offer)
        if question and question.wants:
            return refuse("not_yes_or_no")
        if question:
            dialogue.question = None
            return means(*question.intents)
        if room := obvious_room(seat):
            return Ask("guess", Move(room=room)) if self.weak else means(Move(room=room))
        if seat.public.phase is Phase.END and seat.public.player == seat.me and not self.weak:
            return means(Accuse())  # which is read back
        return means(Show()) if len(seat.view.showable) == 1 else refuse("no_question")


class No(Intent, frozen=True):
    cost, in_passing = Cost.SLIGHT, True
    leads_on: bool = False  # the line goes on to say what is wanted instead

    def perform(self, seat: Seat) -> Outcome:
        dialogue = seat.dialogue
        question, dialogue.question, dialogue.plan, dialogue.offer = dialogue.question, None, None, ()
        dialogue.refused = question.intents if question and question.kind == "guess" else ()
        accusing = question and isinstance(question.intent, Accuse)
        if self.leads_on:
            dialogue.plan = next((each for each in dialogue.refused if isinstance(each, Suggest)), None)  # "no, Plum"
            seat.tell(*[message("cancelled.accusation")] * bool(accusing))
            return Done(prompts=bool(accusing))
        if question and question.kind == "watch":
            return means(Skip())
        if question and question.kind == "again_harder":
            return Ask("again", question.then[0])
        if question and question.is_at_the_end:
            return Refuse(message("cancelled.again"))
        return Refuse(message("cancelled.accusation" if accusing else "cancelled.other"))
