"""Where a server can be reached, and the names that it answers to."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

from parlour.seat.company import Invitation

LOOPBACK = "127.0.0.1"
USUAL_PORTS = {"http": 80, "https": 443}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def address_on_the_network() -> str:
    """Choosing a route sends nothing. The address is one that is kept for documentation."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def public_url(text: str) -> str:
    """With no slash at the end, or a `ValueError`."""
    parts = urlsplit(text.strip())
    if parts.scheme not in USUAL_PORTS or not parts.hostname or parts.query or parts.fragment or parts.username:
        raise ValueError("give an address such as https://example.org/parlour")
    host = parts.netloc.lower().removesuffix(f":{parts.port}" if parts.port == USUAL_PORTS[parts.scheme] else "")
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"


@dataclass(frozen=True)
class Address:
    port: int
    lan: bool = False
    public: str = ""  # behind a proxy or a tunnel

    @property
    def local(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @cached_property
    def for_friends(self) -> str:
        return self.public or (f"http://{address_on_the_network()}:{self.port}" if self.lan else self.local)

    @property
    def prefix(self) -> str:
        return urlsplit(self.public).path

    def invitation(self, code: str) -> Invitation:
        return Invitation(f"{self.for_friends}/{code}", code, is_local=self.for_friends == self.local)

    def answers_to(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed here to get round the browser's rules."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if is_loopback(name) or (self.public and name == urlsplit(self.public).hostname):
            return True
        with suppress(ValueError):
            return self.lan and bool(ip_address(name))
        machine = socket.gethostname().lower()
        return self.lan and name in (machine, f"{machine.partition('.')[0]}.local")

    def is_own_page(self, origin: str, host: str) -> bool:
        public = urlsplit(self.public)
        return origin == f"http://{host}" or bool(self.public and origin == f"{public.scheme}://{public.netloc}")
