"""The coach at a real table."""

from flask import Blueprint

pages = Blueprint("coach", __name__)
