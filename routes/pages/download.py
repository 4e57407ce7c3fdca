"""The export buttons."""

from typing import cast

from flask import Blueprint, Response, request

from routes import downloads
from routes.auth import current_owner, signed_in
from routes.schemas.books import DealsExportQuery, ExportQuery
from routes.schemas.forms import load_form
from services.reports import export_gaps
from services.reports.selection import Selection

pages = Blueprint("download", __name__, url_prefix="/export")


@pages.app_template_global()
def left_out_of_export(**filters: object) -> list[str]:
    """For the export panel. A filter with no value is no filter."""
    owner = signed_in()
    names = {"from": "start", "to": "end"}
    given = {names.get(name, name): value for name, value in filters.items() if value}
    selection = cast("Selection", given)
    return export_gaps.left_out(owner, selection) if owner else []


@pages.get("/deals.csv")
def deals() -> Response:
    return downloads.deals_csv(current_owner(), load_form(DealsExportQuery(), request.args))


@pages.get("/sessions.csv")
def sessions() -> Response:
    return downloads.sessions_csv(current_owner(), load_form(ExportQuery(), request.args))


@pages.get("/history.xlsx")
def workbook() -> Response:
    return downloads.history_xlsx(current_owner(), load_form(ExportQuery(), request.args))
