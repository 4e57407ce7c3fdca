"""A home server on loopback, under a name that only the tests map to it."""

import re
import socket
import ssl

import requests

from tests.support.server import Server, wait_for

NAME = "kitchen.local"


class HomeServer(Server):
    def __init__(self, host="127.0.0.1", port=0, **options):
        super().__init__(**options)
        self.host, self.port, self.https_port = host, port, 0

    def start(self):
        self.flags = [
            "--home",
            "--host",
            self.host,
            "--name",
            NAME,
            "--https-port",
            self.https_port,
        ]
        super().start()
        self.https_port = int(wait_for(lambda: re.search(r"https://.*:(\d+)", self.output))[1])
        self.root = requests.get(f"{self.url}/home/certificate.crt", timeout=60).text
        return self

    @property
    def named_url(self):
        return f"http://{NAME}:{self.port}"

    @property
    def secure_url(self):
        return f"https://{NAME}:{self.https_port}"

    def connect(self, scheme):
        port = self.https_port if scheme == "https" else self.port
        plain = socket.create_connection((self.host, port), timeout=15)
        if scheme == "http":
            return plain
        return ssl.create_default_context(cadata=self.root).wrap_socket(plain, server_hostname=NAME)
