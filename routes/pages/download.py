"""The export buttons."""

from flask import Blueprint, Response, request

from routes import downloads
from routes.auth import current_owner
from routes.schemas.books import ExportQuery
from routes.schemas.forms import load_form

pages = Blueprint("download", __name__, url_prefix="/export")


@pages.get("/deals.csv")
def deals() -> Response:
    return downloads.deals_csv(current_owner(), load_form(ExportQuery(), request.args))


@pages.get("/sessions.csv")
def sessions() -> Response:
    return downloads.sessions_csv(current_owner(), load_form(ExportQuery(), request.args))
