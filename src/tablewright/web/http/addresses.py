"""Where this server can be reached."""

import ipaddress
from dataclasses import dataclass

import ifaddr
from fastapi import Request

API_PATH = "/api/v1"

# Bridges and tunnels, which a phone on the same Wi-Fi is unlikely to reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "hyper-v", "virtualbox")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str):
                address = ipaddress.ip_address(each.ip)
                if not (address.is_loopback or address.is_link_local):
                    virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                    found.append((virtual, not address.is_private, not each.ip.startswith("192."), each.ip))
    return [ranked[-1] for ranked in sorted(found)]


@dataclass(frozen=True, slots=True)
class Reach:
    # Listening on every interface, not only on loopback.
    lan: bool = False
    # The address of a proxy or tunnel in front of this server.
    url: str | None = None

    @property
    def phones(self) -> bool:
        return self.lan or self.url is not None

    @property
    def https(self) -> bool:
        return self.url is not None and self.url.startswith("https:")

    def origin(self, request: Request) -> str:
        """How a link for another device begins."""
        if self.url:
            return self.url
        own_machine = request.url.hostname in ("localhost", "127.0.0.1", "0.0.0.0", "::1")
        if self.lan and own_machine and (addresses := lan_addresses()):
            return f"http://{addresses[0]}:{request.url.port or 80}"
        return f"{request.url.scheme}://{request.url.netloc}"
