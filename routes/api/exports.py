"""CSV exports."""

from http import HTTPStatus
from typing import Any

from flask import Response

from routes import downloads
from routes.api.blueprint import Blueprint
from routes.auth import current_owner
from routes.schemas.books import ExportQuery

api = Blueprint("export", "The books as CSV")


@api.get("/export/deals.csv")
@api.arguments(ExportQuery, location="query")
@api.response(HTTPStatus.OK, {"type": "string"}, content_type="text/csv")
def export_deals(query: dict[str, Any]) -> Response:
    """A row a deal, oldest first."""
    return downloads.deals_csv(current_owner(), query)


@api.get("/export/sessions.csv")
@api.arguments(ExportQuery, location="query")
@api.response(HTTPStatus.OK, {"type": "string"}, content_type="text/csv")
def export_sessions(query: dict[str, Any]) -> Response:
    """A row a session, oldest first."""
    return downloads.sessions_csv(current_owner(), query)
