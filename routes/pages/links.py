"""Links for other people's phones, and taking in whoever follows one."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import request
from marshmallow import Schema

from ledger.text import MAX_NAME
from routes.auth import owner_or_guest
from routes.pages.forms import browser_zone, submitted
from routes.pages.seating import seat, seating
from routes.schemas.fields import Id, Text
from routes.site import current_home, current_site
from services.books import players
from services.owner import Owner

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")  # noqa: S104 - compared, not bound


class Link(NamedTuple):
    url: str
    is_reachable: bool  # from another device

    @property
    def picture(self) -> str:
        return segno.make(self.url).svg_inline(omitsize=True, light="#fff", svgclass="qr-code")


class _Arrival(Schema):
    your_name = Text(MAX_NAME)
    player_id = Id()


def link_to(path: str) -> Link:
    """The address that this browser used, unless another phone could not open it."""
    site, home, origin = current_site(), current_home(), request.host_url.rstrip("/")
    is_local = urlsplit(origin).hostname in _THIS_MACHINE
    # Only a phone that has been set up is sure to know a home server's name, and to trust it.
    is_named = home is not None and origin in (home.plain_url, home.secure_url)
    if site and (is_local or is_named) and (urls := site.network_urls()):
        return Link(urls[0] + path, is_reachable=True)
    return Link((home.plain_url if home and is_named else origin) + path, not is_local)


def arrive() -> tuple[Owner, str]:
    """The account and the player's id behind a form with the `who` macro's fields.

    A stranger becomes a guest, and a player who never chose a name takes the one typed.
    """
    typed = submitted(_Arrival())
    owner = owner_or_guest(browser_zone())
    player = players.find(owner, typed.get("player_id", seating().player_id))
    if player.name == players.GUEST_NAME and typed.get("your_name"):
        players.edit(owner, player.id, {"name": typed["your_name"]})
    if "player_id" in typed:
        seat(player.id)
    return owner, player.id
