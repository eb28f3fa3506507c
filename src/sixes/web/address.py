"""Where the table can be reached, and under which names."""

import ipaddress
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from sixes.refusal import Unreadable
from sixes.text import quoted

# Nobody can register these, so no outside page can be made to share an origin with the table.
_LOCAL_SUFFIXES = (".local", ".lan", ".home.arpa", ".internal", ".test")


def read_public_url(text: str) -> str:
    try:
        url = urlsplit(text.strip().lower().removesuffix("/"))
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and not any(url[2:]):
            return url.geturl()
    except ValueError:
        pass
    raise Unreadable(f"{quoted(text)} is not a site's address. Write it as https://dice.example")


def _as_ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    ip = _as_ip(name)
    return ip.is_loopback if ip else name.rpartition(".")[2] == "localhost"


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _interfaces() -> list[ipaddress.IPv4Interface]:
    """This machine's addresses, the likeliest to be its Wi-Fi's first."""
    found = [
        ipaddress.IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [one for one in found if not (one.is_loopback or one.is_link_local)]
    return sorted(usable, key=lambda one: [not str(one).startswith(p) for p in ("192.168.", "10.")])


def network_addresses() -> list[str]:
    return [str(interface.ip) for interface in _interfaces()]


def present_network() -> str:
    return next((str(interface.network) for interface in _interfaces()), "no network")


class Address(NamedTuple):
    port: int
    share: bool = False
    public: str | None = None

    def accepts(self, host: str) -> bool:
        name = _name_in(host)
        if _is_loopback(name) or (self.public and name == urlsplit(self.public).hostname):
            return True
        return self.share and bool(
            name and (_as_ip(name) or "." not in name or name.endswith(_LOCAL_SUFFIXES))
        )

    def for_players(self, host: str) -> list[str]:
        """The origins to put in an invitation, given the one that the GM came by."""
        if self.public:
            return [self.public]
        if self.share and _is_loopback(_name_in(host)):
            return [f"http://{ip}:{self.port}" for ip in network_addresses()] or [f"http://{host}"]
        return [f"http://{host}"]
