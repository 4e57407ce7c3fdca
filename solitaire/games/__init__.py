"""A module for each family of games."""
