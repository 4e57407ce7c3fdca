"""The last tab: the way to everything but the three jobs, and the size of text."""

from datetime import timedelta

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from routes.pages.forms import done

TEXT_SIZES = ("100", "125", "150")  # percent, as css/tokens.css has them
# A cookie, so that a page is the right size from its first paint.
_COOKIE = "text-size"
_KEPT = timedelta(days=400)  # the longest that browsers allow

pages = Blueprint("more", __name__, url_prefix="/more")


@pages.app_template_global()
def text_size() -> str:
    return _known(request.cookies.get(_COOKIE))


@pages.get("")
def show() -> str:
    return render_template("more.html", sizes=TEXT_SIZES)


@pages.post("/text-size")
def set_text_size() -> Response:
    response, size = done(url_for(".show")), _known(request.form.get("size"))
    response.set_cookie(_COOKIE, size, max_age=_KEPT, httponly=True, samesite="Lax")
    return response


def _known(size: str | None) -> str:
    return size if size in TEXT_SIZES else TEXT_SIZES[0]
