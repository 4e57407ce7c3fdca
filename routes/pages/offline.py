"""What lets the front page install and open with no network."""

from flask import Blueprint

pages = Blueprint("offline", __name__)
