"""How am I doing? Figures worked out from a list of deals."""
