"""gunicorn's threaded worker, for when no proxy waits for slow clients.

The stock worker has a few threads, and a half-sent request keeps one for ever. This one gives each
request a thread and a time limit, and leaves it to `routes.turns` to limit the work. It also speaks
HTTPS on one of its ports, where gunicorn can only do so on all.
"""

import os
import socket
import ssl
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from gunicorn.workers.gthread import ThreadWorker

ARRIVAL_SECONDS, STALL_SECONDS, LINGER_SECONDS = 20, 30, 2


class PatientWorker(ThreadWorker):  # type: ignore[misc]  # gunicorn ships no types
    def init_process(self) -> None:
        self._arriving: dict[Any, float] = {}  # each connection's deadline for its headers
        super().init_process()

    def get_thread_pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self.cfg.worker_connections)

    def handle(self, conn: Any) -> bool:
        """Answer one request, and say whether the connection is kept for another."""
        conn.data_ready = True
        self._arriving[conn] = time.monotonic() + ARRIVAL_SECONDS
        is_kept = self._shake_hands(conn) and bool(super().handle(conn))
        self._arriving.pop(conn, None)
        if not is_kept:
            # This waits for the client, which gunicorn would do in the thread that accepts.
            with suppress(OSError):
                conn.close(graceful=True)
        return is_kept

    def _shake_hands(self, conn: Any) -> bool:
        if conn.initialized or not (context := self.app.tls_context(conn.server[1])):
            return True
        try:
            conn.sock = context.wrap_socket(conn.sock, True, do_handshake_on_connect=False)
            conn.sock.do_handshake(block=True)
        except OSError:  # as from a phone that does not trust the certificate yet
            return False
        return True

    def handle_request(self, req: Any, conn: Any) -> Any:
        del self._arriving[conn]
        conn.sock.settimeout(STALL_SECONDS)
        if isinstance(conn.sock, ssl.SSLSocket):
            req.scheme = "https"
        return super().handle_request(req, conn)

    def finish_request(self, conn: Any, fs: Future[bool]) -> None:
        if not fs.exception() and fs.result():
            super().finish_request(conn, fs)
        else:
            self.nr_conns -= 1

    def murder_pending(self) -> None:
        """Hang up on overdue requests. A server that is stopping waits only briefly for them."""
        now = time.monotonic() + (0 if self.alive else ARRIVAL_SECONDS - LINGER_SECONDS)
        for conn, deadline in self._arriving.copy().items():
            if deadline < now:
                with suppress(OSError):
                    conn.sock.shutdown(socket.SHUT_RDWR)

    def handle_quit(self, _signal: int, _frame: object) -> None:
        """Stop at once on Ctrl-C. Python would first wait for every thread's client."""
        os._exit(0)
