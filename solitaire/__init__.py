"""Cards and the rules of each game. Nothing here knows of money, storage or the web."""
