"""A signed-in program, talking to the app in-process."""

import csv
import io
from uuid import uuid4

PASSWORD = "correct horse"


class Api:
    def __init__(self, client, token=None):
        self.client = client
        self.token = token

    @classmethod
    def sign_up(cls, client, name=None, **extra):
        body = {"name": name or uuid4().hex, "password": PASSWORD, **extra}
        return cls(client, cls(client).post("/accounts", body, 201)["token"])

    def send(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.client.open("/api/v1" + path, method=method, headers=headers, **options)

    def call(self, method, path, body=None, status=200):
        response = self.send(method, path, json=body)
        assert response.status_code == status, response.text
        return response.get_json(silent=True)

    def get(self, path, status=200):
        return self.call("GET", path, None, status)

    def post(self, path, body=None, status=200):
        return self.call("POST", path, body, status)

    def patch(self, path, body, status=200):
        return self.call("PATCH", path, body, status)

    def delete(self, path, body=None, status=200):
        return self.call("DELETE", path, body, status)

    def open_session(self, **terms):
        return self.post("/sessions", terms, 201)["id"]

    def log(self, cards, **entry):
        """Book a deal, and return it."""
        return self.post("/deals", {"cards": cards, **entry}, 201)["deal"]

    @property
    def player(self):
        return self.get("/me")["players"][0]

    def export(self, name="deals", query="", delimiter=","):
        response = self.send("GET", f"/export/{name}.csv?{query}")
        assert response.status_code == 200, response.text
        text = io.StringIO(response.data.decode("utf-8-sig"), newline="")
        return list(csv.DictReader(text, delimiter=delimiter))
