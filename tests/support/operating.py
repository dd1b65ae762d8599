"""A server with an operator's page, and people who use its forms as a browser would."""

import html
import re
from html.parser import HTMLParser

from tests.support.web import Visitor

PASSWORD = "correct horse battery"


class Page(HTMLParser):
    """Its words, and its forms by the words on their buttons."""

    def __init__(self, response):
        super().__init__()
        self.status, self.html, self.forms, self._form = (
            response.status_code,
            response.text,
            {},
            None,
        )
        self._label, self._path = None, response.url.path
        self.address = response.url.raw_path.decode()
        self.feed(self.html)
        self.text = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._form = (attrs.get("action", self._path), {})
        elif tag == "input" and self._form and "name" in attrs:
            self._form[1][attrs["name"]] = attrs.get("value", "")
        elif tag == "button":
            self._label = ""

    def handle_data(self, data):
        if self._label is not None:
            self._label += data

    def handle_endtag(self, tag):
        if tag == "button":
            self.forms[self._label.strip()], self._label = self._form, None


class Reader(Visitor):
    def open(self, path):
        self.page = Page(self.get(path, headers={"accept": "text/html"}, follow_redirects=True))
        return self.page

    def press(self, label, page=None, **typed):
        page = page or self.page
        assert label in page.forms, (page.status, page.text)
        action, fields = page.forms[label]
        headers = {"accept": "text/html", "origin": self.server.url}
        sent = self.post(action, data=fields | typed, headers=headers, follow_redirects=True)
        self.page = Page(sent)
        return self.page

    def sign_in(self, password=PASSWORD, name="Olga"):
        self.open("/operator")
        return self.press("Sign in", name=name, password=password)

    def invite(self, code, name):
        self.open(f"/operator/rooms/{code}")
        return re.search(r"/invitations/[\w-]+", self.press("Invite", name=name).html)[0]

    def accept(self, link):
        self.open(link)
        return self.press("Accept and go to the room")
