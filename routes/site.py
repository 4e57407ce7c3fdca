"""Where `fiftytwo serve` listens, and the addresses at which a phone finds it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from flask import current_app

from routes import network

if TYPE_CHECKING:
    from routes.certificates import Authority

EVERYWHERE = "0.0.0.0"  # noqa: S104 - only when asked for


@dataclass(frozen=True)
class Home:
    """What `--home` adds: a name that outlasts the numeric address, and HTTPS under that name."""

    name: str
    is_name_chosen: bool
    port: int
    https_port: int
    authority: "Authority"

    @property
    def plain_url(self) -> str:
        return _origin("http", self.name, self.port)

    @property
    def secure_url(self) -> str:
        return _origin("https", self.name, self.https_port)


@dataclass(frozen=True)
class Site:
    host: str
    port: int
    home: Home | None = None

    @property
    def own_url(self) -> str:
        """The address for a browser on this machine, which cannot open a wildcard."""
        host = {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return _origin("http", f"[{host}]" if ":" in host else host, self.port)

    def network_urls(self) -> list[str]:
        """The addresses for a phone that has not been set up. The router may change them."""
        if self.host == EVERYWHERE and network.enclosure():
            return [self.home.plain_url] if self.home and self.home.is_name_chosen else []
        return [
            _origin("http", address, self.port)
            for address in network.network_addresses()
            if self.host in (address, EVERYWHERE)
        ]

    @property
    def obstacle(self) -> str | None:
        """Why a server that was opened to the network has no address there."""
        if self.host != EVERYWHERE:
            return None
        return (
            network.enclosure() or "This computer is on no network yet, so no phone can reach it."
        )


def current_site() -> Site | None:
    """None under someone's own gunicorn, which does not tell where it listens."""
    return current_app.config.get("SITE")


def current_home() -> Home | None:
    site = current_site()
    return site.home if site else None


def _origin(scheme: str, host: str, port: int) -> str:
    """As a browser writes it, without the scheme's usual port."""
    is_usual = (scheme, port) in (("http", 80), ("https", 443))
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{port}"
