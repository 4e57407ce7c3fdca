"""The pages that people see."""

from flask import Flask

from routes.pages import (
    access,
    account,
    deal,
    download,
    filters,
    forms,
    guide,
    history,
    offline,
    pairing,
    paper,
    play,
    player,
    session,
    table,
)


def register(app: Flask) -> None:
    filters.register(app)
    forms.register(app)
    for module in (
        table,
        play,
        history,
        session,
        deal,
        paper,
        guide,
        download,
        account,
        access,
        player,
        pairing,
        offline,
    ):
        app.register_blueprint(module.pages)
