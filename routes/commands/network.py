"""Finding the address at which phones on the home network reach this machine."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_HOME_ROUTERS = IPv4Network("192.168.0.0/16")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun", "bridge")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, read from its adapters: nothing is sent."""
    return likeliest_first(
        (adapter.name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest_first(addresses: Iterable[tuple[str, str]]) -> list[str]:
    """Real adapters before virtual ones, and the range of home routers before others."""
    ranked = sorted(
        (name.startswith(_VIRTUAL), address not in _HOME_ROUTERS, address)
        for name, address in ((name, IPv4Address(text)) for name, text in addresses)
        if not (address.is_loopback or address.is_link_local)
    )
    return [str(address) for *_rank, address in ranked]
