"""A test client that posts forms as the pages do, and reads pages as a person does."""

from html.parser import HTMLParser

from django.test import Client

from campaigns.models.base import new_token


class Words(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces = []
        self.feed(html)

    def handle_data(self, data):
        self.pieces.append(data)


class Visitor(Client):
    def get(self, where, *args, **kwargs):
        return super().get(where if isinstance(where, str) else where.get_absolute_url(), *args, **kwargs)

    def send(self, where, verb, **fields):
        """Posts a page's form, with a fresh one-time key unless one is given."""
        data = {name: getattr(value, "slug", value) for name, value in fields.items()}
        return self.post(
            where if isinstance(where, str) else where.get_absolute_url(), {"do": verb, "key": new_token(), **data}
        )

    def reads(self, where):
        response = self.get(where) if not hasattr(where, "content") else where
        return " ".join("".join(Words(response.content.decode()).pieces).split())
