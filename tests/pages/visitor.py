"""Uses the pages as a browser without JavaScript would: only through the forms that they offer."""

from bs4 import BeautifulSoup

PASSWORD = "red seven on black eight"


def post(visitor, path, **body):
    """A call of the API, as the table's script makes it."""
    token = visitor.open("/play").page.select_one("meta[name=csrf-token]")["content"]
    return visitor.client.post(path, json=body, headers={"X-CSRFToken": token})


class Visitor:
    def __init__(self, app):
        self.client = app.test_client()

    def _read(self, response):
        self.status = response.status_code
        self.page = BeautifulSoup(response.text, "html.parser")
        return self

    def open(self, path):
        return self._read(self.client.get(path))

    def follow(self, selector):
        return self.open(self.page.select_one(selector)["href"])

    def form(self, button):
        """The address and fields of the first form with this button."""
        found = [each for each in self.page("button") if each.get_text(strip=True) == button]
        assert found, f"No button says {button!r}."
        form = found[0].find_parent("form")
        fields = {
            field["name"]: field.get("value", "")
            for field in form.select(
                "input[name]:not([type=checkbox], [type=radio]), input[checked]"
            )
        }
        fields |= {area["name"]: area.text.removeprefix("\n") for area in form("textarea")}
        fields |= {option.parent["name"]: option["value"] for option in form.select("[selected]")}
        if found[0].get("name"):
            fields[found[0]["name"]] = found[0]["value"]
        return form["action"], fields

    def send(self, action, fields):
        return self._read(self.client.post(action, data=fields, follow_redirects=True))

    def press(self, button, **typed):
        """A field typed as None is left out, as an unticked box is."""
        action, fields = self.form(button)
        assert typed.keys() - {"reprice"} <= fields.keys()
        sent = {name: value for name, value in (fields | typed).items() if value is not None}
        return self.send(action, sent)

    def log(self, *counts):
        for cards in counts:
            self.open("/").press("Log deal", cards=cards)
        return self

    def open_last_session(self):
        return self.open("/history").follow(".table-link")

    def keep_books(self, name="Ada"):
        return self.open("/account").press("Create an account", name=name, password=PASSWORD)

    def text(self, selector):
        return " ".join(self.page.select_one(selector).text.split())

    def value(self, selector):
        return self.page.select_one(selector).get("value")

    def column(self, index):
        rows = self.page.select(".table tbody tr:not(.table-note)")
        return [row(["th", "td"])[index].get_text(" ", strip=True) for row in rows]

    @property
    def total(self):
        return self.text("#total")

    @property
    def bankroll(self):
        return self.open("/").text("#bankroll")
