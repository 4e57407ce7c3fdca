"""Laying out the online table. Its script deals on the device, or through the API."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import NamedTuple

from flask import render_template, request, url_for

from ledger import clock
from ledger.stakes import NO_MONEY, VEGAS
from models import Kind, Player, PlaySession, Sitting, Source
from routes.auth import current_owner
from routes.pages.seating import seating
from routes.schemas.playthroughs import present
from services.books import games, parties, placement, sittings
from services.play import challenges, hints
from services.play.kinds import booked
from services.play.kinds.common import Loaded
from services.play.review_findings import has_par
from services.reports import scorecard
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.game import Game


class Contest(NamedTuple):
    """A deal that others play too, and the page that compares it."""

    name: str
    url: str


class Standings(NamedTuple):
    """The standings with friends that the table speaks of."""

    sitting: Sitting
    count_this_deal: bool


def has_coach(game: Game) -> bool:
    return game is KLONDIKE


def render(
    game: Game,
    player: Player | None,
    loaded: Loaded | None = None,
    practice: Mapping[str, object] | None = None,
    *,
    is_shell: bool = False,
) -> str:
    """The table's page, showing `loaded` or else ready to deal."""
    seated = seating()
    next_deal = placement.next_deal(player, Source.ONLINE, game, offered=True)
    current, key, stakes = next_deal.session, next_deal.terms.rules, next_deal.terms.stakes
    shared = evening = parties.going_on(player, game) if player else None
    if player and shared and request.args.get("rules", shared.rules) == shared.rules:
        current = sittings.session_of(shared, player, Source.ONLINE)
        key, stakes = shared.rules, shared.stakes
    else:
        shared = None
    if loaded:
        key = loaded.playthrough.rules
    elif practice:
        key = str(practice["rules"])
    elif request.args.get("rules"):
        key = games.rules_named(game, request.args["rules"])
    rules = game.rules[key]
    is_practice = bool(practice or (loaded and not loaded.is_ever_booked))
    contest = loaded and _contest(loaded)
    if is_practice:
        stakes = games.usual_stakes(game)
    roles = {pile.role for pile in rules.layout.piles}
    is_forced = not game.rules[game.default_rules].has_choices
    is_free = stakes == NO_MONEY and not is_forced
    still_open = booked.all_open(player) if player else []
    others = dict.fromkeys(each.game for each in still_open if each.game != game.key)
    has_free_undo = loaded.has_free_undo if loaded else bool(practice or is_free)
    server_deals = bool(shared) or any(
        each.game == game.key and not each.on_device for each in still_open
    )
    return render_template(
        "play/table.html",
        game=game,
        is_shell=is_shell,
        rules=key,
        roles=roles,
        sweep_label=rules.sweep_label if is_forced or "foundation" in roles else None,
        player=player if seated.is_shared else None,
        stakes=stakes,
        is_vegas=games.usual_stakes(game) == VEGAS,
        bankroll_cents=player.bankroll_cents if player else 0,
        totals=current and current.totals,
        is_practice=is_practice,
        has_free_undo=has_free_undo,
        contest=contest,
        changed=request.args.get("changed"),
        shared=None if is_practice or contest else shared,
        standings=_standings(loaded, evening),
        number=practice and practice.get("number"),
        others=[GAMES[key] for key in others],
        setup={
            "game": game.key,
            "name": game.name,
            "has_coach": has_coach(game),
            "has_par": has_par(rules),
            "has_outlook": hints.has_outlook(rules),
            "address": url_for(
                "play.show", game=game.key if others or game is not KLONDIKE else None
            ),
            "has_money": stakes != NO_MONEY or bool(loaded and loaded.stakes != NO_MONEY),
            "is_forced": is_forced,
            "has_free_undo": has_free_undo,
            "unit": game.count.unit,
            "layout": asdict(rules.layout),
            "rules_drawn": [
                name for name, each in game.rules.items() if each.layout == rules.layout
            ],
            "player_id": player and player.id,
            "buy_in_cents": stakes.buy_in_cents,
            "sitting_id": shared and shared.id,
            "is_seated": is_shell or (player is seated.player and not contest),
            "books": _books(player, next_deal, server_deals=server_deals)
            if game is KLONDIKE
            else None,
            "deals_here": game is KLONDIKE and not (shared or is_practice or contest),
            "now": None if is_shell else clock.now().isoformat(),
            "next_url": contest and contest.url,
            "practice": practice,
            "state": loaded and present(loaded),
            "round": _round(game, loaded, current) if not is_practice else None,
        },
    )


def _books(
    player: Player | None, next_deal: placement.Placed, *, server_deals: bool
) -> dict[str, object]:
    """What a device needs to deal, and to keep the money, until the server hears of it."""
    session = next_deal.session
    return {
        "player_id": player and player.id,
        "account_id": player and current_owner().id,
        "rules": next_deal.terms.rules,
        "stakes": asdict(next_deal.terms.stakes),
        "server_deals": server_deals,
        "bankroll_cents": player.bankroll_cents if player else 0,
        "session_id": session and session.id,
        "session_rules": next_deal.terms.rules,
        "session_cents": session.totals.net_cents if session else 0,
        "session_deals": session.totals.deals if session else 0,
        "session_wins": session.totals.wins if session else 0,
        "played_at": session.last_played_at.timestamp() * 1000 if session else 0,
    }


def _standings(loaded: Loaded | None, evening: Sitting | None) -> Standings | None:
    """Those that the deal on show was dealt in, or else those that its player is in now."""
    deal = loaded.playthrough.deal if loaded else None
    if deal and deal.session.sitting.shared_at:
        return Standings(deal.session.sitting, bool(parties.member_for(deal.session.sitting_pk)))
    return Standings(evening, False) if evening else None


def _contest(loaded: Loaded) -> Contest | None:
    playthrough = loaded.playthrough
    if playthrough.kind not in (Kind.DAILY, Kind.CHALLENGE):
        return None
    name, code = (
        "Daily deal" if playthrough.attempt else "Challenge",
        challenges.code_behind(playthrough),
    )
    if code:
        return Contest(name, url_for("challenge.show", code=code))
    if playthrough.attempt:
        return Contest(name, url_for("daily.show", date=playthrough.attempt.day))
    return Contest(name, url_for("friends.show"))


def _round(game: Game, loaded: Loaded | None, session: PlaySession | None) -> object:
    """In a game of rounds: the count of each hole that the session has finished."""
    if game.round is None:
        return None
    deal = loaded.playthrough.deal if loaded else None
    its_session = deal.session if deal else session
    cards = scorecard.of_session(its_session) if its_session else []
    scores = [score for card in cards for score in card.scores]
    at = {loaded.playthrough.id: scorecard.holes_before(deal)} if loaded and deal else {}
    session_id = its_session and its_session.id
    return game.round._asdict() | {"scores": scores, "session_id": session_id, "at": at}
