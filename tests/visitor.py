"""A test client that posts forms as the pages do, and reads pages as a person does."""

from dataclasses import dataclass
from html.parser import HTMLParser

from bs4 import BeautifulSoup
from django.contrib import auth
from django.test import Client

from campaigns.models.base import new_token


class TextParser(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces = []
        self.feed(html)

    def handle_data(self, data):
        self.pieces.append(data)


def address(where):
    return where if isinstance(where, str) else where.get_absolute_url()


def as_sent(value):
    return [as_sent(each) for each in value] if isinstance(value, list) else getattr(value, "slug", value)


def entries_of(form):
    """What a browser would send, short of a button's own name."""
    entries = {}
    for control in form.select("[name]:not(button, [disabled], [type=file])"):
        if control.name == "select":
            control = control.select_one("[selected]") or control.option
            name, value = control.find_parent("select")["name"], control.get("value", control.text)
        elif control.get("type") in ("checkbox", "radio") and not control.has_attr("checked"):
            continue
        else:
            name, value = control["name"], control.get("value", "on" if control.has_attr("checked") else control.text)
        entries.setdefault(name, []).append(value)
    return entries


@dataclass
class OpenForm:
    """A form as it was drawn, which can be sent at any later time."""

    visitor: "Visitor"
    url: str
    entries: dict

    def __getitem__(self, name):
        return self.entries[name][-1]

    def send(self, **changes):
        return self.visitor.post(self.url, self.entries | {name: as_sent(value) for name, value in changes.items()})


class Visitor(Client):
    def start_session(self, user):
        """Unlike `force_login`, it does not store the time, which would keep each later step from its snapshot."""
        session = self.session
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.save()

    def get(self, where, *args, **kwargs):
        return super().get(address(where), *args, **kwargs)

    def send(self, where, verb, **fields):
        """Posts to a page without reading it first, with a fresh one-time key unless one is given."""
        data = {name: as_sent(value) for name, value in fields.items()}
        return self.post(address(where), {"do": verb, "key": new_token(), **data})

    def forms(self, where):
        """Each form that is posted from a page, or from a response."""
        response = self._page(where)
        forms = BeautifulSoup(response.text, "html.parser").select("form[method=post]:not(dialog form)")
        return [OpenForm(self, response.wsgi_request.get_full_path(), entries_of(form)) for form in forms]

    def form(self, where, verb, **hidden):
        """The first with this verb and these hidden fields."""
        wanted = {name: [str(as_sent(value))] for name, value in {"do": verb, **hidden}.items()}
        found = [form for form in self.forms(where) if wanted.items() <= form.entries.items()]
        assert found, f"The page has no form with {wanted}"
        return found[0]

    def question(self, response):
        """What the page asks before it goes on, if anything."""
        dialog = BeautifulSoup(response.text, "html.parser").dialog
        return " ".join(dialog.get_text(" ").split()) if dialog else ""

    def agree(self, response):
        form = BeautifulSoup(response.text, "html.parser").select_one("dialog [method=post]")
        return self.post(response.wsgi_request.get_full_path(), entries_of(form))

    def reads(self, where):
        return " ".join("".join(TextParser(self._page(where).content.decode()).pieces).split())

    def _page(self, where):
        return where if hasattr(where, "content") else self.get(where)
