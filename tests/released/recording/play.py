"""Sample playthroughs of every kind, and the requests that take the unfinished ones further."""

import random
from uuid import uuid4

from tests.support.server import wait_for

LINE_LENGTH = 40
COMPILING_SECONDS = 600


class Seat:
    def __init__(self, program, **new):
        self.program = program
        self.state = program.post("/playthroughs", **new)
        self.path = f"/playthroughs/{self.state['id']}"

    def do(self, action, **body):
        revision = self.state["revision"]
        self.state = self.program.post(f"{self.path}/{action}", revision=revision, **body)
        return self

    def name_cards(self):
        while self.state["awaited"]:
            self.do("cards", card=self.state["unseen"][0])
        return self

    def wander(self, most):
        """Make legal moves at random, and return them."""
        line, chance = [], random.Random(52)
        while len(line) < most and self.name_cards().state["moves"]:
            line.append(chance.choice(self.state["moves"]))
            self.do("moves", move=line[-1])
        return line

    def bring_cards_home(self):
        """Send up whatever can go, and otherwise move at random."""
        chance = random.Random(52)
        for _ in range(5 * LINE_LENGTH):
            if not (moves := self.state["moves"]):
                break
            onward = [move for move in moves if not move.startswith("F")] or moves
            self.do(
                "moves", move=chance.choice([each for each in onward if "-F" in each] or onward)
            )
        return self

    def take_a_hint(self):
        _ask_the_coach(self.program, f"{self.path}/hint", {"revision": self.state["revision"]})
        self.state = self.program.get(self.path)
        return self

    def next_steps(self, *actions):
        first = self.state["revision"]
        return [
            (f"{self.path}/{action}", {"revision": revision, **body})
            for revision, (action, body) in enumerate(actions, first)
        ]


def finished_review(program, path):
    def answer():
        return program.call("GET", f"{path}/review", expect=(200, 202))

    wait_for(lambda: answer().status_code == 200, COMPILING_SECONDS)
    return answer().json()


def _ask_the_coach(program, path, body):
    def is_answered():
        return program.call("POST", path, body, expect=(200, 202)).status_code == 200

    wait_for(is_answered, COMPILING_SECONDS)


def reviewed_money_deal(program):
    """Needs the job worker."""
    seat = Seat(program, rules="draw1-unlimited")
    seat.wander(12)
    for mistake in finished_review(program, seat.do("end").path)["mistakes"][:1]:
        answer = {"moves_made": mistake["moves_made"], "move": mistake["better"]}
        _ask_the_coach(program, f"{seat.path}/review/answers", answer)
    return seat.path


def deal_with_a_review_owed(program):
    """Needs the job worker to be away."""
    seat = Seat(program, rules="draw1-pass1", number=617)
    seat.wander(12)
    program.call("GET", f"{seat.do('end').path}/review", expect=(202,))
    return seat.path


def finished_real_deal(program):
    seat = Seat(program, source="real")
    seat.wander(12)
    return seat.name_cards().do("end").name_cards().path


def unfinished_deals(program):
    """Each one's address, with the requests that play it on."""
    money = Seat(program, rules="draw3-pass3")
    money.do("moves", moves=["S-W", "S-W"], request_id=str(uuid4()))
    money.take_a_hint()
    timed = Seat(program, number=52).do("moves", moves=["S-W"] * 3, seconds=1)
    timed.do("undo", seconds=1).do("undo", seconds=1)
    friend = program.post("/players", name="Flo")["id"]
    canfield = Seat(program, game="canfield", player_id=friend).do("moves", move="S-W")
    real = Seat(program, source="real").name_cards().do("moves", move="S-W")
    cards = [("cards", {"card": card}) for card in real.state["unseen"]]
    waited_for = cards[: len(real.state["awaited"])]
    found = {
        money.path: money.next_steps(("moves", {"move": "S-W"}), ("end", {})),
        timed.path: timed.next_steps(("redo", {}), ("redo", {})),
        canfield.path: canfield.next_steps(("moves", {"move": "S-W"}), ("end", {})),
        real.path: real.next_steps(*waited_for, ("moves", {"move": "S-W"})),
    }
    for game in program.get("/games"):
        for rules in game["rules"]:
            found |= _practice(program, game=game["key"], rules=rules, number=617)
    return found


def _practice(program, **deal):
    scout = Seat(program, **deal)
    line = scout.wander(LINE_LENGTH)
    program.call("DELETE", scout.path, expect=(204,))
    made = len(line) * 3 // 4
    assert made > 1, f"{deal} has too few moves to be a sample."
    seat = Seat(program, **deal).do("moves", moves=line[:made])
    # An undo replays the stored log from the deck, and the move after it must lead back.
    again, rest = {"move": line[made - 1]}, {"moves": line[made:]}
    return {seat.path: seat.next_steps(("undo", {}), ("moves", again), ("moves", rest))}
