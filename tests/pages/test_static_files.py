"""Static files and pages come compressed, and a file's address names its release."""

import gzip
import re
import shutil

import pytest
from flask import url_for
from pygments.lexers import JavascriptLexer
from pygments.token import Comment, String

import app as factory

STATIC = factory.ROOT / "static"
GZIP = {"Accept-Encoding": "gzip, deflate"}


def linked(client):
    return set(re.findall(r"/static/[^\"#]+", client.get("/play").text + client.get("/").text))


def address_of(app, path):
    with app.test_request_context():
        return url_for("static", filename=path.relative_to(STATIC).as_posix())


def tokens(script):
    """A script's words and strings, less its comments and the space between them."""
    return [
        text
        for kind, text in JavascriptLexer().get_tokens(script)
        if kind in String or (kind not in Comment and text.strip())
    ]


def test_every_linked_file_is_cached_for_good_and_the_same_compressed(client):
    assert len(linked(client)) > 10
    for address in linked(client):
        plain, packed = client.get(address), client.get(address, headers=GZIP)
        assert "immutable" in packed.headers["Cache-Control"]
        assert "Set-Cookie" not in packed.headers
        assert plain.data == (packed.data if ".png" in address else gzip.decompress(packed.data))


def test_a_change_to_any_file_gives_every_file_a_new_address(app, client, tmp_path, monkeypatch):
    for folder in ("static", "templates"):
        shutil.copytree(factory.ROOT / folder, tmp_path / folder)
    monkeypatch.setattr(factory, "ROOT", tmp_path)
    assert linked(factory.create_app(app.config["SETTINGS"]).test_client()) == linked(client)
    (tmp_path / "static/js/pad/keys.js").write_text("// a new release")
    later = factory.create_app(app.config["SETTINGS"]).test_client()
    assert linked(later).isdisjoint(linked(client))
    assert {later.get(address).status_code for address in linked(client)} == {404}
    assert later.get("/service-worker.js").text != client.get("/service-worker.js").text


def test_every_file_is_served_at_its_digest_and_only_to_be_read(app, client):
    for path in STATIC.rglob("[!.]*.*"):
        assert client.get(address_of(app, path)).status_code == 200, path
    assert client.get("/static/js/entry.js").status_code == 404
    assert client.get(address_of(app, STATIC / "js/nothing.js")).status_code == 404
    assert client.post(address_of(app, STATIC / "js/entry.js")).status_code == 405


def test_the_manifests_icons_stay_where_installed_phones_look_for_them(client):
    icons = {icon["src"] for icon in client.get("/manifest.webmanifest").json["icons"]}
    assert icons == {"/static/img/app-192.png", "/static/img/app-512.png"}
    for address in icons:
        with client.get(address) as answer:
            assert answer.data == (factory.ROOT / address[1:]).read_bytes()
            assert answer.mimetype == "image/png"
            assert "Set-Cookie" not in answer.headers


@pytest.mark.parametrize("name", ["js/entry.js", "css/base.css"])
def test_scripts_and_styles_are_minified(app, client, name):
    assert "\n  " in (STATIC / name).read_text(encoding="utf-8")
    assert "\n  " not in client.get(address_of(app, STATIC / name)).text


def test_minifying_changes_no_word_or_string_of_a_script(app, client):
    """rjsmin reads a template literal inside another as code, and drops its spaces.

    If this fails there, give the inner one a name of its own first.
    """
    for path in STATIC.rglob("*.js"):
        served = client.get(address_of(app, path)).text
        assert tokens(served) == tokens(path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize(
    ("scheme", "asker", "is_compressed"),
    [
        ("http", None, True),
        ("https", "same-origin", True),
        ("https", "none", True),
        ("https", "cross-site", False),
        ("https", "same-site", False),
        ("https", None, False),
    ],
)
def test_a_page_is_compressed_unless_another_site_may_be_asking(
    client, scheme, asker, is_compressed
):
    headers = GZIP | ({"Sec-Fetch-Site": asker} if asker else {})
    answer = client.get(f"{scheme}://localhost/", headers=headers)
    assert b"<!doctype" in (gzip.decompress(answer.data) if is_compressed else answer.data)
