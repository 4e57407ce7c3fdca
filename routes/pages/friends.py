"""The way in to everything that is played with others."""

from flask import Blueprint, render_template, request

from models import Source
from routes.auth import signed_in
from routes.pages.links import link_to
from routes.pages.seating import seating
from services.books import games, invitations, parties, placement
from services.clubs import members
from services.play import challenges, daily
from services.reports import sharing

pages = Blueprint("friends", __name__)
pages.add_app_template_global(link_to)
pages.add_app_template_global(seating)


@pages.get("/friends")
def show() -> str:
    owner, player = signed_in(), seating().player
    game = games.game_named(request.values.get("game") or None)
    next_deal = placement.next_deal(player, Source.REAL, game, joins=True)
    shared = sharing.recent(owner) if owner else []
    evening = invitations.evening_of(player, game) if player else None
    its_sitting = next_deal.session.sitting if next_deal.session else next_deal.sitting
    return render_template(
        "friends/page.html",
        owner=owner,
        game=game,
        terms=next_deal.terms,
        session=next_deal.session,
        can_host=not next_deal.session or invitations.can_host(next_deal.session.sitting),
        stepped_out_of=None if evening is its_sitting else evening,
        today=daily.of_day(owner, player) if owner and player else None,
        sittings=[(member, not parties.is_over(member.party)) for member in shared],
        clubs=members.of_account(owner) if owner else [],
        challenges=challenges.recent(player) if player else [],
    )
