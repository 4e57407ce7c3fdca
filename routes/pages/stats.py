"""How am I doing?"""

from flask import Blueprint

pages = Blueprint("stats", __name__)
