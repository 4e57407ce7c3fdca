"""An app that is built once and lent to one test after another, each time on other books."""

from contextlib import contextmanager

from sqlalchemy import event, make_url

from app import create_app
from models.database import db


class SharedApp:
    """An app for one kind of database. It keeps its compiled routes, templates and SQL.

    Each borrower gets fresh settings, secret key, connections and engine listeners.
    """

    def __init__(self, settings):
        self._app = create_app(settings)
        self._config = dict(self._app.config)
        with self._app.app_context():
            self._engines, self._engine = db.engines, db.engine
        event.listen(self._engine, "do_connect", self._connect)

    def _connect(self, dialect, _record, _arguments, options):
        arguments, address = dialect.create_connect_args(self._engine.url)
        return dialect.connect(*arguments, **options | address)

    @contextmanager
    def lent(self, settings):
        app = self._app
        app.instance_path = str(settings.data_dir)
        app.config.clear()
        app.config.update(
            self._config,
            TESTING=True,
            SETTINGS=settings,
            SECRET_KEY=settings.secret_key,
            SQLALCHEMY_DATABASE_URI=settings.database_url,
        )
        self._engine.url = make_url(settings.database_url)
        # A copy shares the compiled SQL, and takes a test's listeners away with it.
        self._engines[None] = self._engine.execution_options()
        try:
            yield app
        finally:
            self._engine.dispose()
