"""How many requests a process works on at once.

Waiting for a client costs only a thread. Work costs a database connection, so it takes a turn once
the request has arrived. Passwords and uploads are slow, and queue apart from everything else.
"""

from collections.abc import Callable
from threading import Lock, Semaphore
from typing import Any

from flask import Flask, current_app, g, request

View = Callable[..., Any]


class Turns:
    """A semaphore with a queue, since a bare one lets newcomers pass those who wait."""

    def __init__(self, count: int) -> None:
        self._free, self._queue = Semaphore(count), Lock()

    def acquire(self) -> None:
        with self._queue:
            self._free.acquire()

    def release(self) -> None:
        self._free.release()


ORDINARY, UPLOADS, PASSWORDS = Turns(8), Turns(4), Turns(2)


def register(app: Flask) -> None:
    app.before_request(_take)
    app.teardown_request(_give_back)


def queues_for(turns: Turns) -> Callable[[View], View]:
    def mark(view: View) -> View:
        view.__dict__["turns"] = turns
        return view

    return mark


def _take() -> None:
    turns = getattr(current_app.view_functions.get(request.endpoint or ""), "turns", ORDINARY)
    turns.acquire()
    g.turns = turns


def _give_back(_error: BaseException | None) -> None:
    if turns := g.pop("turns", None):
        turns.release()
