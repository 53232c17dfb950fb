"""`parlour join`: takes a seat at a table on a server, or opens one there."""

from argparse import Namespace
from contextlib import closing

from parlour.cli.arguments import UsageError
from parlour.cli.preferences import preferences, sound_for
from parlour.narration.messages import message
from parlour.narration.phrasebook import Wording
from parlour.server.address import public_url
from parlour.settings import GAME_SETTINGS, SEATS, Settings, user_folder
from parlour.terminal import streams
from parlour.terminal.link import Link, Unreachable
from parlour.terminal.loop import at_a_terminal
from parlour.terminal.remote import RemoteChair, RemoteLoop
from parlour.terminal.tickets import Ticket, Tickets
from parlour.wire import Hello, Opening, is_a_code

OWN_FLAGS = ("lang", "assist", "speak", "screen_reader", "name")


def run(arguments: Namespace) -> int:
    address, code = _address_and_code(arguments)
    for flag in ("seed", "setup", "resume", "record"):
        if getattr(arguments, flag) not in (None, False):
            raise UsageError(f"--{flag} cannot be used at a shared table, whose deal is a secret from everybody")
    if len(arguments.people or ()) > 1:
        raise UsageError("--as can be given only once here: each person joins from a terminal of their own")
    given = [flag for flag in (*GAME_SETTINGS, "friends") if getattr(arguments, flag) is not None]
    if given and not arguments.new:
        raise UsageError(f"--{given[0].replace('_', '-')} is for whoever opens the table, with --new")
    friends, opponents, seats = arguments.friends, arguments.opponents, SEATS
    if opponents is not None and not 2 <= 1 + (1 if friends is None else friends) + opponents <= seats:
        raise UsageError(f"a game has 2 to {seats} seats: you, your --friends and the --opponents together")
    is_at_the_prompt = at_a_terminal() and not arguments.json
    settings = preferences(arguments, {"rounds": True, "coach": True} if is_at_the_prompt else {})
    if opponents is not None:
        settings = Settings(**vars(settings) | {"opponents": opponents})
    suspect = settings.people[0] if arguments.people or arguments.new else None
    loop = _play(arguments, settings, address, code, suspect, friends)
    return int(loop.is_turned_away)


def host(arguments: Namespace, settings: Settings, suspect: str) -> None:
    """For "invite a friend": this process serves the table, for as long as the player stays at it."""
    from parlour.cli.serve import open_hall
    from parlour.server.running import serving

    store, listener, hall = open_hall(None, lan=True)
    with closing(store), serving(hall, listener):
        loop = _play(arguments, settings, hall.address.local, "", suspect, None)
    streams.write(Wording(loop.chair.preferences.lang)(message("party.closed", text=loop.chair.invitation)) + "\n")


def _address_and_code(arguments: Namespace) -> tuple[str, str]:
    typed = arguments.address.strip()
    try:
        url = public_url(typed if "://" in typed else f"http://{typed}")
    except ValueError as error:
        raise UsageError(f"{typed!r:.80} is no link: {error}") from None
    address, _, code = url.rpartition("/")
    if arguments.new:
        return url, ""
    if not (is_a_code(code.upper()) and "://" in address):
        raise UsageError(
            "give the whole invitation, which ends in the table's six letters, or add --new to open a table"
        )
    return address, code.upper()


def _play(
    arguments: Namespace, settings: Settings, address: str, code: str, suspect: str | None, friends: int | None
) -> RemoteLoop:
    tickets = Tickets(user_folder("data"))
    held = tickets.find(address, code, suspect) if code else None
    ticket, own = held or Ticket(), vars(settings.preferences)
    rules = {key: value for key in GAME_SETTINGS if (value := getattr(settings, key)) is not None}
    hello = Hello(
        ticket.key,
        sit=True,
        suspect=suspect,
        preferences=own,
        changes={key: own[key] for key in own if key in ("speak", "screen_reader") or key in _given(arguments)},
        opening=None if code else Opening(friends, rules),
    )
    if code:  # before the seat is taken, so that no crash can lose it
        tickets.keep(ticket, code, [address], suspect)
    link = Link(address, code, hello)
    try:
        first = link.open()
        if not is_a_code(first.code):
            raise Unreachable(f"{address} is no Parlour server")
        chair = RemoteChair(link, first)
    except (Unreachable, ValueError) as error:
        if code and not held:
            tickets.drop(ticket, code)
        raise OSError(error) from None
    tickets.keep(ticket, first.code, [address, *[first.invitation] * (not code)], first.suspect)
    loop = RemoteLoop(chair, sound_for(arguments, chair.preferences), arguments.json)
    loop.run()
    return loop


def _given(arguments: Namespace) -> list[str]:
    return [flag for flag in OWN_FLAGS if getattr(arguments, flag, None) is not None]
