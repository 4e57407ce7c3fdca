"""The JSON API and its OpenAPI description."""

from flask import Flask
from flask_smorest import Api

from routes.api import (
    accounts,
    clubs,
    coaching,
    contests,
    deals,
    exports,
    games,
    imports,
    lessons,
    pad,
    players,
    playthroughs,
    sessions,
    sittings,
    stats,
)
from routes.schemas.errors import Error

PREFIX = "/api/v1"
MODULES = (
    accounts,
    players,
    sittings,
    sessions,
    coaching,
    deals,
    pad,
    playthroughs,
    contests,
    clubs,
    stats,
    exports,
    imports,
    games,
    lessons,
)


class DescribedApi(Api):
    ERROR_SCHEMA = Error


def register(app: Flask) -> None:
    app.config.update(
        API_TITLE="Fifty-Two",
        API_VERSION="1",
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX=PREFIX,
    )
    api = DescribedApi(app, spec_kwargs={"security": [{"token": []}]})
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for module in MODULES:
        api.register_blueprint(module.api, url_prefix=PREFIX, name=f"api_{module.api.name}")
