"""Copying all that a browser keeps for the pad out of one phone, and into another."""

from tests.support.browser import PHONE
from tests.support.pad import Pad

# With no service worker, every request can be watched and cut.
OPTIONS = PHONE | {"service_workers": "block", "timezone_id": "America/New_York"}
BOOKS = (
    "deal_id",
    "player",
    "played_at",
    "game",
    "cards",
    "won",
    "extra_count",
    "note",
    "net",
    "session_total",
)

_READ = """async () => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await result(indexedDB.open("fiftytwo"));
  const stores = {};
  for (const name of database.objectStoreNames) {
    const store = database.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
    const { keyPath, autoIncrement } = store;
    stores[name] = { options: { keyPath, autoIncrement }, keys, values };
  }
  database.close();
  const all = { version: database.version, stores, localStorage: { ...localStorage } };
  return JSON.parse(JSON.stringify(all));
}"""
_WRITE = """(kept) => new Promise((done, fail) => {
  Object.assign(localStorage, kept.localStorage);
  const request = indexedDB.open("fiftytwo", kept.version);
  request.onupgradeneeded = () => {
    for (const [name, { options, keys, values }] of Object.entries(kept.stores)) {
      const store = request.result.createObjectStore(name, options);
      values.forEach((value, at) => store.put(value, options.keyPath ? undefined : keys[at]));
    }
  };
  request.onsuccess = () => done(request.result.close());
  request.onerror = () => fail(request.error);
})"""
NO_SCRIPTS = "/healthz"


def storage_of(page):
    page.goto(NO_SCRIPTS)
    return page.evaluate(_READ)


def local_storage_of(page):
    page.goto(NO_SCRIPTS)
    return page.evaluate("({ ...localStorage })")


def queue_in(storage):
    return storage["stores"]["queue"]["values"]


def bring_back(page, phone):
    """The pad of a stored phone, not yet opened. It signs in anew, since a cookie would expire."""
    page.goto(NO_SCRIPTS)
    page.evaluate(_WRITE, phone["storage"])
    pad = Pad(page)
    if phone["sign_in"]:
        pad.submit("/account/sign-in", **phone["sign_in"])
    return pad


def books_of(pad):
    return [list(row) for row in pad.books(*BOOKS)]
