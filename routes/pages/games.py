"""Choosing a game."""

from flask import Blueprint

pages = Blueprint("games", __name__)
