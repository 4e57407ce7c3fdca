"""What this machine is called on the home network, and whether phones can reach it."""

import os
import platform
import re
import socket
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import ifaddr

PRIVATE_ENDINGS = (".local", ".home.arpa", ".internal", ".lan")
_HOST_NAME = re.compile(r"(?=.{,253}$)((?!-)[a-z0-9-]{1,63}(?<!-)(\.|\Z))+")
_HOME_ROUTERS = IPv4Network("192.168.0.0/16")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun", "bridge")
_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))

IN_WSL = (
    "This is WSL, whose own address no phone can reach. Put networkingMode=mirrored under [wsl2] "
    "in .wslconfig in your Windows user folder, run wsl --shutdown, let this server's ports "
    "through the Windows firewall, and start again."
)
IN_CONTAINER = (
    "This is a container, whose own address no phone can reach. Publish its ports under the same "
    "numbers, and start it with --home --name NAME.local, where NAME is the computer that runs the "
    "container. If it shares that computer's network, give --host with the address instead."
)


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


@cache
def enclosure() -> str | None:
    """If this machine's addresses are hidden from the home network, why, and the remedy."""
    if "container" in os.environ or any(mark.exists() for mark in _CONTAINER_MARKS):
        return IN_CONTAINER
    if "microsoft-standard" in platform.release():  # WSL 1 shares Windows' network
        return None if _answer_of("wslinfo", "--networking-mode") == "mirrored" else IN_WSL
    return None


def local_name() -> str:
    """The name that macOS or Avahi announces. A Mac's host name follows the router; this stays."""
    on_a_mac = _answer_of("scutil", "--get", "LocalHostName") if sys.platform == "darwin" else ""
    return f"{(on_a_mac or socket.gethostname()).partition('.')[0]}.local".lower()


def is_private_name(name: str) -> bool:
    """Whether this is a host's name that cannot exist on the internet."""
    return name.endswith(PRIVATE_ENDINGS) and bool(_HOST_NAME.fullmatch(name))


def _answer_of(*command: str) -> str:
    try:
        return subprocess.check_output(command, text=True, timeout=5).strip()  # noqa: S603 - fixed
    except (OSError, subprocess.SubprocessError):
        return ""
