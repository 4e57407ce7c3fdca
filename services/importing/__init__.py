"""Bringing a history file into the books, and taking it back."""
