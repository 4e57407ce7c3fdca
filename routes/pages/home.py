"""Setting a phone up for a home server: its name, then its certificate, then an icon."""

from http import HTTPStatus

from flask import (
    Blueprint,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from werkzeug import Response

from routes.auth import current_owner, is_lapsed, owner_or_guest, signed_in
from routes.pages.forms import browser_zone, done
from routes.site import Home, current_home, current_site
from services.accounts import pairing
from services.errors import NotFound

pages = Blueprint("home", __name__, url_prefix="/home")

pages.add_app_template_global(current_home)
pages.add_app_template_global(current_site)


@pages.app_template_global()
def home_addresses() -> dict[str, str]:
    """What static/js/home/addresses.js needs to find the best address that works on a phone."""
    home = _home()
    check = url_for("home.check", fingerprint=home.authority.fingerprint.hex())
    return {"plain": home.plain_url, "secure": home.secure_url, "check": check}


@pages.app_template_global()
def may_belong_elsewhere() -> bool:
    """Whether a link was opened here by a phone that may keep its scores at a better address."""
    if not current_home() or request.is_secure or request.method != "GET" or request.args:
        return False
    is_link = request.path.startswith("/join/") or request.endpoint == "daily.show"
    return is_link and (session.get("has_moved", False) or signed_in() is None)


@pages.get("")
def show() -> str:
    return render_template("home/set_up.html", home=_home())


@pages.get("/certificate.crt")
def certificate() -> Response:
    # This type has an iPhone offer to install it.
    return Response(_home().authority.root_pem, mimetype="application/x-x509-ca-cert")


@pages.get("/check")
def check() -> Response:
    """Tells a page at another of its addresses that it has reached this very server."""
    is_ours = request.args.get("fingerprint") == _home().authority.fingerprint.hex()
    status = HTTPStatus.NO_CONTENT if is_ours else HTTPStatus.NOT_FOUND
    return make_response("", status, {"Access-Control-Allow-Origin": "*"})


@pages.post("/move")
def move() -> Response:
    """The page to open at another address, which brings this browser's scores there."""
    _home()
    if signed_in() is None:
        return jsonify(path=url_for(".show"))
    session["has_moved"] = True
    return jsonify(path=url_for("pairing.show", code=pairing.offer(current_owner()), moving=1))


@pages.post("/icon")
def prepare_icon() -> Response:
    """An iPhone's icon has storage of its own, so it starts with a pairing code."""
    _home()
    return done(url_for(".show_icon", icon=pairing.offer(owner_or_guest(browser_zone()))))


@pages.get("/icon")
def show_icon() -> str:
    _home()
    return render_template("home/icon.html", code=request.args["icon"], minutes=pairing.MINUTES)


@pages.before_app_request
def let_the_icon_in() -> Response | None:
    """The icon opens its first address for good, so the code matters only while signed out."""
    is_icon = request.endpoint in ("pad.show", "home.show_icon") and request.args.get("icon")
    if is_icon and signed_in() is None and not is_lapsed():
        return redirect(url_for("pairing.show", code=request.args["icon"], icon=1))
    return None


def _home() -> Home:
    if home := current_home():
        return home
    raise NotFound("To set a phone up, start this server with: fiftytwo serve --home")
