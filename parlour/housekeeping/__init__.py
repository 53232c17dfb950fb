"""The acts that reach beyond one seat."""

from functools import partial

from parlour.conversation.talk import Handler
from parlour.host import Host
from parlour.housekeeping import games, preferences, rereading, saving


def handlers(host: Host) -> dict[str, Handler]:
    modules = (games, preferences, rereading, saving)
    return {name: partial(handler, host) for module in modules for name, handler in module.HANDLERS.items()}
