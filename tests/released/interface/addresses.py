"""The addresses of the pages and of their forms, which people keep in bookmarks and old tabs."""

import re
from uuid import UUID

EXAMPLES = {"uuid": str(UUID(int=52)), "int": "52", None: "word"}


def describe(app):
    return sorted(
        f"{method} {rule.rule}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.rule.startswith(("/api/", "/static/"))
    )


def breaks(then, app):
    """Each address is matched as a request would be, so a route may be renamed or widened."""
    routes = app.url_map.bind("localhost")
    for address in then:
        method, rule = address.split()
        if rule.startswith("/static/"):  # recorded by early releases, and not promised
            continue
        if not routes.test(re.sub(r"<(?:(\w+):)?\w+>", lambda at: EXAMPLES[at[1]], rule), method):
            yield f"{address} is gone"
