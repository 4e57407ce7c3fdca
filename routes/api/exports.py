"""Exports."""

from http import HTTPStatus
from typing import Any

from flask import Response

from routes import downloads
from routes.api.blueprint import Blueprint
from routes.auth import current_owner
from routes.schemas.books import DealsExportQuery, ExportQuery

api = Blueprint("export", "The books as CSV, or as a workbook")


@api.get("/export/deals.csv")
@api.arguments(DealsExportQuery, location="query")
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


@api.get("/export/history.xlsx")
@api.arguments(ExportQuery, location="query")
@api.response(HTTPStatus.OK, {"type": "string"}, content_type=downloads.TYPES["xlsx"])
def export_workbook(query: dict[str, Any]) -> Response:
    """Sheets of the deals, and of their sums by session and by month."""
    return downloads.history_xlsx(current_owner(), query)
