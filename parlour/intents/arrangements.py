"""Asking how this game is set up."""

from parlour.intents.preferences import Option
from parlour.narration.messages import message
from parlour.seat.intent import Cost, Done, Intent, Outcome
from parlour.seat.seat import Seat


class Arrangements(Intent, frozen=True):
    cost = Cost.FREE

    def perform(self, seat: Seat) -> Outcome:
        rules = seat.public.options  # of this deal: a change may be waiting for the next
        house_rules = {
            "first_highest": rules.first == "highest",
            "stay_on": rules.allow_stay,
            "any_on": rules.accuse_after_any,
        }
        in_force = [f"setting.{name}" for name, is_on in house_rules.items() if is_on]
        seat.say(f"arrangements.{seat.table.level or 'no_computers'}")
        seat.say("arrangements.dice", two_dice=rules.dice == 2)
        for line in in_force or ["arrangements.no_house_rules"]:
            seat.say(line)
        seat.say(f"arrangements.{seat.preferences.assist}")
        for name in ("shows_on", "repeats_on", "reminder_on", "throws_off", "distances_off"):
            seat.tell(*[message(f"setting.{name}")] * Option(setting=name).holds_for(seat))
        return Done()
