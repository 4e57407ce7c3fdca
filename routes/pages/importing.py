"""Bringing a history file in."""

from flask import Blueprint

pages = Blueprint("importing", __name__)
