"""Playing a deal through the API."""

import secrets

from solitaire.decks import parse_deck


class Seat:
    def __init__(self, api, **new):
        self.api = api
        self.state = api.post("/playthroughs", new, 201)
        self.path = f"/playthroughs/{self.state['id']}"

    def __getitem__(self, key):
        return self.state[key]

    def do(self, action, status=200, **body):
        answer = self.api.post(
            f"{self.path}/{action}", {"revision": self["revision"], **body}, status
        )
        if status == 200 and "piles" in answer:
            self.state = answer
        return answer

    def play(self, moves):
        for move in moves.split() if isinstance(moves, str) else moves:
            self.do("moves", move=move)
        return self


def stack_the_deck(monkeypatch, deck):
    """Make the next money deals come from this deck."""
    monkeypatch.setattr(secrets.SystemRandom, "sample", lambda *_args: list(parse_deck(deck)))
