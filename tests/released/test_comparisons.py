"""Each comparison with a release reports what would break somebody, and lets additions pass."""

import click
import pytest
from flask import Flask

from tests.released.holds import assert_export_holds, assert_holds
from tests.released.interface import addresses, commands, environment, files, openapi

NUMBER, TEXT = {"type": "integer"}, {"type": "string"}
CARDS = {"type": "object", "properties": {"cards": NUMBER}}
PAGE = {"name": "page", "in": "query", "schema": NUMBER}


def assert_reports(faults, expected):
    """Only the fault that ends with these words, or none if there are no words."""
    faults = list(faults)
    assert [fault.endswith(expected) for fault in faults] == [True] * bool(expected), faults


def api(*, takes=CARDS, gives=CARDS, path="/deals", **operation):
    def content(name):
        return {"content": {"application/json": {"schema": {"$ref": f"#/schemas/{name}"}}}}

    usual = {"requestBody": content("In"), "responses": {"200": content("Out")}}
    return {"paths": {path: {"post": usual | operation}}, "schemas": {"In": takes, "Out": gives}}


@pytest.mark.parametrize(
    ("then", "now", "fault"),
    [
        ({}, {"path": "/hands"}, "POST /deals is gone"),
        ({"path": "/deals/{id}"}, {"path": "/deals/{deal_id}"}, ""),
        ({}, {"security": [{"token": []}]}, "needs another sign-in"),
        ({"security": [{"cookie": []}]}, {"security": [{"token": []}]}, "needs another sign-in"),
        ({"parameters": [PAGE]}, {}, "query parameter page is gone"),
        ({}, {"parameters": [PAGE]}, ""),
        ({}, {"parameters": [PAGE | {"required": True}]}, "page is newly required"),
        ({"parameters": [PAGE]}, {"parameters": [PAGE | {"explode": True}]}, "another way"),
        ({"parameters": [PAGE]}, {"parameters": [PAGE | {"schema": TEXT}]}, "no longer be integer"),
        ({}, {"requestBody": {}}, "body as application/json is gone"),
        ({"requestBody": {}}, {"requestBody": {"required": True}}, "body is newly required"),
        ({}, {"responses": {"201": {}}}, "answer 200 is gone"),
        (
            {"responses": {"429": {"headers": {"Retry-After": {}}}}},
            {"responses": {"429": {}}},
            "header Retry-After is gone",
        ),
    ],
)
def test_an_operation(then, now, fault):
    assert_reports(openapi.breaks(api(**then), api(**now)), fault)


@pytest.mark.parametrize(
    ("then", "now", "fault"),
    [
        (CARDS, {"type": "object"}, "body.cards is gone"),
        (CARDS, CARDS | {"properties": {"cards": NUMBER, "note": TEXT}}, ""),
        (CARDS, CARDS | {"required": ["cards"]}, "body.cards is newly required"),
        (CARDS, CARDS | {"additionalProperties": False}, "refuses other fields"),
        ({"type": ["integer", "null"]}, NUMBER, "may no longer be null"),
        (NUMBER, {"anyOf": [{"type": "number"}, TEXT]}, ""),
        (NUMBER, NUMBER | {"minimum": 0}, "has a higher minimum"),
        (TEXT | {"maxLength": 80}, TEXT | {"maxLength": 79}, "has a lower maxLength"),
        (TEXT | {"maxLength": 80}, TEXT | {"maxLength": 81}, ""),
        (TEXT, TEXT | {"format": "uuid"}, "has a new format"),
        (TEXT, TEXT | {"enum": ["golf"]}, "has fewer choices"),
        (TEXT | {"enum": ["golf", "yukon"]}, TEXT | {"enum": ["golf"]}, "has fewer choices"),
        (TEXT | {"enum": ["golf"]}, TEXT | {"enum": ["golf", "yukon"]}, ""),
        (NUMBER | {"default": 52}, NUMBER | {"default": 50}, "has lost its default"),
    ],
)
def test_a_request(then, now, fault):
    assert_reports(openapi.breaks(api(takes=then), api(takes=now)), fault)


@pytest.mark.parametrize(
    ("then", "now", "fault"),
    [
        (CARDS, {"type": "object"}, "answer 200.cards is gone"),
        (CARDS, CARDS | {"properties": {"cards": NUMBER, "code": TEXT}, "required": ["code"]}, ""),
        (CARDS | {"required": ["cards"]}, CARDS, "cards may now be missing"),
        (NUMBER, {"type": "number"}, "may now be number"),
        (CARDS, {"anyOf": [CARDS, {"type": "null"}]}, "may now be null"),
        ({"type": "array", "items": CARDS}, {"type": "array", "items": TEXT}, "may now be string"),
        (TEXT | {"format": "date"}, TEXT | {"format": "date-time"}, "has a new format"),
        (TEXT | {"enum": ["won", "ended"]}, TEXT | {"enum": ["won", "over"]}, "has lost a value"),
    ],
)
def test_an_answer(then, now, fault):
    assert_reports(openapi.breaks(api(gives=then), api(gives=now)), fault)


def command(*parameters, name="serve"):
    return commands.describe(click.Group(commands=[click.Command(name, params=list(parameters))]))


def port(*flags, **changes):
    usual = {"type": click.IntRange(0, 9000), "default": 5252}
    return click.Option(flags or ["--port"], **usual | changes)


def level(*choices):
    return click.Option(["--level"], type=click.Choice(choices))


@pytest.mark.parametrize(
    ("then", "now", "fault"),
    [
        ([port()], [port("--listen")], "serve --port is gone"),
        ([port()], [port("--listen", "--port"), level("info")], ""),
        ([port()], [port(default=8000)], "has lost its default"),
        ([port()], [port(type=click.IntRange(1, 9000))], "has a higher minimum"),
        ([port()], [port(type=click.IntRange(0, 8999))], "has a lower maximum"),
        ([port()], [port(type=str)], ""),
        ([port(type=str)], [port(type=int)], "takes another kind of value"),
        ([level("info", "error")], [level("info")], "has fewer choices"),
        ([], [click.Argument(["file"])], "argument 1 is newly required"),
        ([click.Argument(["file"])], [click.Argument(["file"], nargs=2)], "number of values"),
    ],
)
def test_a_flag(then, now, fault):
    assert_reports(commands.breaks(command(*then), command(*now)), fault)


def test_a_command_may_be_added_and_not_removed():
    added = command(click.Argument(["file"]), name="check")
    assert_reports(commands.breaks(command(), command() | added), "")
    assert "fiftytwo serve is gone" in commands.breaks(command(), added)


@pytest.mark.parametrize(
    ("address", "fault"),
    [("GET /play/<uuid:id>", ""), ("POST /play/<uuid:id>", "is gone"), ("GET /play", "is gone")],
)
def test_an_address(address, fault):
    app = Flask(__name__)
    app.add_url_rule("/play/<key>", "play")
    assert_reports(addresses.breaks([address], app), fault)


@pytest.mark.parametrize(
    ("then", "fault"),
    [
        ({"": {"proxies": 1}}, "proxies was 1, and is 0"),
        ({"FIFTYTWO_PROXIES=9": {"proxies": 9}}, "is refused"),
        ({"FIFTYTWO_HOPS=2": {"proxies": 2}}, "proxies was 2, and is 0"),
    ],
)
def test_a_setting(then, fault):
    assert_reports(environment.breaks(then), fault)


def test_a_file_that_is_gone(tmp_path):
    assert_reports(files.breaks({"deploy": ["deploy/nginx.conf"]}, tmp_path), "nginx.conf is gone")


@pytest.mark.parametrize("now", [{}, {"won": None}, {"won": []}, {"won": [2]}, {"won": [True]}])
def test_a_stored_answer(now):
    assert_holds({"won": [1], "code": "new"}, {"won": [1]})
    with pytest.raises(AssertionError, match="won"):
        assert_holds(now, {"won": [1]})


@pytest.mark.parametrize("now", [b"cards\n8\n", b"cards\n", b"kind,cards\nreal,7\n"])
def test_a_stored_export(now):
    assert_export_holds(b"cards,kind\n7,real\n", b"cards\n7\n")
    with pytest.raises(AssertionError, match="the export"):
        assert_export_holds(now, b"cards\n7\n")
