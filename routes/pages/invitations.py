"""Sending and following the link to a sitting or a club. It lies under /join/, which logs mask."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from routes import admission
from routes.auth import signed_in
from routes.pages import friends
from routes.pages.filters import pad_url
from routes.pages.forms import done, refuse
from routes.pages.links import arrive
from routes.pages.seating import seating
from services.books import games, invitations, parties
from services.clubs import changes, members
from services.errors import Conflict, Forbidden, Invalid, Refusal
from services.reports import standings
from solitaire.catalogue import GAMES

pages = Blueprint("invitations", __name__)


@pages.post("/sittings")
def host() -> Response:
    try:
        game = games.game_named(request.form.get("game") or None)
        sitting = invitations.host(*arrive(), game, separately="separately" in request.form)
    except Refusal as refusal:
        return refuse("host", refusal, friends.show)
    return done(url_for("sitting.show", sitting_id=sitting.id))


@pages.get("/join/sitting/<code>")
def to_sitting(code: str) -> str:
    owner = signed_in()
    with admission.link_attempt(owner):
        party = invitations.invited_to(code)
    hosts = parties.members(party)[0].sitting
    everyone = standings.of_party(party, GAMES[hosts.game])
    place = invitations.place_of(owner, party) if owner else None
    return render_template(
        "friends/join_sitting.html",
        party=party,
        terms=hosts.terms,
        game=GAMES[hosts.game],
        hosts=sorted(
            each.name for each in everyone if each.session and each.session.sitting is hosts
        ),
        players=len(everyone),
        is_barred=owner is not None and owner.id in party.barred,
        own=place.sitting if place and not place.has_left else None,
    )


@pages.post("/join/sitting/<code>")
def join_sitting(code: str) -> Response:
    with admission.link_attempt(signed_in()):
        invitations.invited_to(code)  # first, so that a dead link leaves no guest behind
    try:
        owner, player_id = arrive()
        sitting = invitations.join(owner, code, player_id)
    except (Conflict, Forbidden, Invalid) as refusal:
        return refuse("join", refusal, lambda: to_sitting(code))
    return done(pad_url(GAMES[sitting.game]))


@pages.get("/join/club/<code>")
def to_club(code: str) -> str:
    owner, player = signed_in(), seating().player
    with admission.link_attempt(owner):
        club = changes.invited_to(code)
    everyone = members.listed(club, owner)
    return render_template(
        "friends/join_club.html",
        club=club,
        members=everyone,
        is_member=any(player and each.player_pk == player.pk for each in everyone),
    )


@pages.post("/join/club/<code>")
def join_club(code: str) -> Response:
    with admission.link_attempt(signed_in()):
        changes.invited_to(code)
    try:
        owner, player_id = arrive()
        club = changes.join(owner, code, player_id).club
    except (Conflict, Forbidden, Invalid) as refusal:
        return refuse("join", refusal, lambda: to_club(code))
    return done(url_for("club.show", club_id=club.id), f"You are in {club.name}.")
