"""Looking back on a finished deal."""

from flask import Blueprint

pages = Blueprint("review", __name__)
