"""A sample shared sitting, club, daily deal and challenge."""

import time

from tests.released.recording.answers import OF_A_PLAYTHROUGH, of_writes, only
from tests.released.recording.books import another_account
from tests.released.recording.play import Seat
from tests.support.api import PASSWORD

PERIODS = ("week", "month", "season")


class Friends:
    """They get accounts of their own, so that the other samples stay as they are."""

    def __init__(self, url):
        self.host, self.friend = (another_account(url, name)[0] for name in ("Hal", "Ida"))
        club = self.host.post("/clubs", name="Tuesdays")
        self.friend.post("/clubs/join", code=club["code"])
        self.club = f"/clubs/{club['id']}"
        self.sittings = self._club_night()
        self.attempt = Seat(self.host, daily=True)
        practice = Seat(self.host, game="freecell", number=617).do("end")
        code = self.host.post("/challenges", playthrough_id=practice.state["id"])["code"]
        self.friend.post("/challenges/join", code=code)

    def _club_night(self):
        """Returns the address of each account's copy."""
        host, friend = self.host, self.friend
        sitting_id = host.post("/sittings", name="Club night")["id"]
        sitting = f"/sittings/{sitting_id}"
        joined = friend.post("/sittings/join", code=host.post(f"{sitting}/invitations")["code"])
        host.post(f"{self.club}/sittings", sitting_id=sitting_id)
        host.log(7)
        friend.log(11)
        host.call("PATCH", sitting, {"buy_in_cents": 26_00})
        friend.log(52)
        Seat(host, sitting_id=sitting_id).do("end")
        host.post(f"{sitting}/end")
        return sitting, f"/sittings/{joined['id']}"


def fill(url):
    """Returns the host, and the addresses of what they share."""
    friends = Friends(url)
    return friends.host, [friends.sittings[0], friends.club, f"{friends.club}/sittings", "/daily"]


def record(url):
    """Each account's view, and the requests that finish an attempt at the daily deal."""
    friends = Friends(url)
    host, friend, day = friends.host, friends.friend, friends.host.get("/daily")["date"]
    # The club's attempts are over, since an open one is shown otherwise once its day is past.
    attempts = friends.attempt.bring_cards_home(), Seat(friend, daily=True).take_a_hint()
    for attempt in attempts:
        attempt.do("end")
    assert attempts[0].state["cards"], "This deck gave no card. Record again, for another."
    views = [
        _view(program, attempt, day, sitting, friends.club)
        for program, attempt, sitting in zip(
            (host, friend), attempts, friends.sittings, strict=True
        )
    ]
    loner = another_account(url, "Jo")[0]
    left_open = Seat(loner, daily=True).do("moves", move="S-W")
    views.append(_view(loner, left_open, day))
    assert views[-1]["daily"]["date"] == day, "Midnight has passed. Record again."

    def finish():
        steps = of_writes(loner, left_open.next_steps(("moves", {"move": "S-W"}), ("end", {})))
        return {"token": loner.token, "steps": steps}

    return {"made_at": int(time.time()), "accounts": views}, finish


def _view(program, attempt, day, sitting=None, club=None):
    """Every address names its day, so that it means the same in any year."""
    paths, files = ["/me", "/sessions", "/clubs"], ["/export/deals.csv"]
    pages = [f"/daily?date={day}"]
    if club:
        paths += [club, f"{club}/daily?date={day}", f"{club}/sittings?date={day}"]
        paths += [f"{club}/standings?date={day}&period={kind}" for kind in PERIODS]
        files += [f"{club}/export/daily.csv", f"{club}/export/sittings.csv"]
        pages += [sitting, f"{club}?date={day}", f"{club}/sittings?date={day}", f"{club}/members"]
    answers = {path: program.get(path) for path in paths}
    answers[attempt.path] = only(OF_A_PLAYTHROUGH, program.get(attempt.path))
    if sitting:
        # Its version is an ETag, and a new one costs a phone only one more answer.
        answers[sitting] = program.get(sitting)
        del answers[sitting]["version"]
    return {
        "token": program.token,
        "sign_in": {"name": answers["/me"]["name"], "password": PASSWORD},
        "daily": program.get("/daily"),
        "answers": answers,
        "exports": {path: program.call("GET", path).content.decode("utf-8") for path in files},
        "bookmarks": pages,
    }
