"""Every API route, as a stranger and as another account."""

import re

import pytest

PUBLIC = {
    ("POST", "/accounts"),
    ("POST", "/tokens"),
    ("GET", "/games"),
    ("GET", "/openapi.json"),
}
VALID_BODIES = {
    "deals": {"cards": 7},
    "moves": {"move": "S-W", "revision": 0},
    **{action: {"revision": 0} for action in ("undo", "restart", "end", "hint")},
    "cards": {"card": "AS", "revision": 0},
}


@pytest.fixture
def routes(app):
    return [
        (method, rule.rule.removeprefix("/api/v1"))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/")
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]


@pytest.fixture
def ids(api):
    deal = api.log(7)
    return {
        "deal_id": deal["id"],
        "session_id": deal["session_id"],
        "player_id": deal["player_id"],
        "playthrough_id": api.post("/playthroughs", {}, 201)["id"],
        "import_id": api.send("POST", "/import", data="date,cards\n2026-01-05,7").json["import_id"],
        "token_id": api.get("/tokens")[0]["id"],
    }


def filled(rule, ids):
    return re.sub(r"<\w+:(\w+)>", lambda found: ids[found[1]], rule)


def test_a_stranger_is_refused_everywhere_but_the_public_routes(routes, ids, stranger):
    let_in = {
        (method, rule)
        for method, rule in routes
        if stranger.send(method, filled(rule, ids)).status_code != 401
    }
    assert let_in == PUBLIC


def test_another_account_finds_nothing_of_ours(routes, ids, api, other):
    before = api.export()
    for method, rule in routes:
        if "<" in rule:
            other.call(method, filled(rule, ids), VALID_BODIES.get(rule.split("/")[-1]), 404)
    theirs = other.log(7)["id"]
    for key in ("player_id", "session_id"):
        other.post("/deals", {"cards": 7, key: ids[key]}, 404)
        other.post("/playthroughs", {key: ids[key]}, 404)
        other.patch(f"/deals/{theirs}", {key: ids[key]}, 404)
        other.get(f"/export/deals.csv?{key}={ids[key]}", 404)
        other.get(f"/export/sessions.csv?{key}={ids[key]}", 404)
    assert api.export() == before


def test_a_cookie_alone_cannot_write(api, client):
    with client.session_transaction() as cookie:
        cookie["token"] = api.token
    assert client.get("/api/v1/me").status_code == 200
    refused = client.post("/api/v1/deals", json={"cards": 7})
    assert (refused.status_code, "CSRF" in refused.json["message"]) == (400, True)


def test_the_description_covers_every_route(routes, stranger):
    paths = stranger.get("/openapi.json")["paths"]
    described = {
        (method.upper(), re.sub(r"{(\w+)}", r"<uuid:\1>", path.removeprefix("/api/v1")))
        for path, operations in paths.items()
        for method in operations.keys() - {"parameters"}
    }
    assert described == set(routes) - {("GET", "/openapi.json")}
