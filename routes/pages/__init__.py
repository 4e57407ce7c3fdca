"""The pages that people see."""

from flask import Flask

from routes.pages import (
    access,
    account,
    bankroll,
    challenge,
    club,
    coach,
    daily,
    deal,
    download,
    filters,
    forms,
    friends,
    games,
    guide,
    history,
    home,
    importing,
    invitations,
    learn,
    more,
    offline,
    pad,
    pairing,
    paper,
    play,
    player,
    player_merge,
    review,
    session,
    sitting,
    stats,
)


def register(app: Flask) -> None:
    filters.register(app)
    forms.register(app)
    for module in (
        pad,
        play,
        history,
        session,
        deal,
        paper,
        games,
        guide,
        download,
        account,
        access,
        player,
        player_merge,
        bankroll,
        pairing,
        home,
        offline,
        importing,
        stats,
        coach,
        review,
        friends,
        invitations,
        sitting,
        club,
        daily,
        challenge,
        more,
        learn,
    ):
        app.register_blueprint(module.pages)
