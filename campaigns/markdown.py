"""Members' Markdown as HTML. It can hold no HTML of its own and no image, and links only to http and https."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

WEB_ADDRESS = re.compile(r"""(https?://[^\s<>]*[^\s<>.,:;!?'")\]])""", re.IGNORECASE)
# Deeper lists and quotes would leave a phone no width, and deeper brackets cost time.
DEEPEST = 10
INLINE_RULES = ("newline", "escape", "emphasis", "strikethrough")
# No `reference`: one long address, referred to many times over, would make a small text into a huge page.
OTHER_RULES = ("heading", "list", "blockquote", "hr", "backticks", "link", "autolink")


class WebLinksOnly(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(WEB_ADDRESS.match(url))


_OPTIONS = {"breaks": True, "maxNesting": DEEPEST}
_WHOLE = WebLinksOnly("zero", _OPTIONS).enable([*INLINE_RULES, *OTHER_RULES])
_INLINE = MarkdownIt("zero", _OPTIONS).enable(INLINE_RULES)


# Every change to a campaign sends each phone back for the same thread.
@lru_cache(512)
def markdown(text: str, top_heading: int = 3) -> SafeString:
    """`top_heading` is the level that the text's outermost headings have on the page."""
    tokens = _WHOLE.parse(text)
    _fit_headings(tokens, top_heading)
    for token in tokens:
        if token.children:
            token.children = list(_with_links(token.children))
    return SafeString(_WHOLE.renderer.render(tokens, _WHOLE.options, {}))


def inline_markdown(text: str) -> SafeString:
    """Emphasis and line breaks only, for a text that stands inside a link."""
    return SafeString(_INLINE.renderInline(text))


def _fit_headings(tokens: Sequence[Token], top: int) -> None:
    """Renumbers the headings from `top` down with no level skipped, and leaves out empty ones."""
    above: list[str] = []
    for place, opening in enumerate(tokens):
        if opening.type != "heading_open":
            continue
        content, closing = tokens[place + 1 : place + 3]
        if content.content:
            above = [*(tag for tag in above if tag < opening.tag), opening.tag]
            opening.tag = closing.tag = f"h{min(top + len(above) - 1, 6)}"
        else:
            opening.hidden = closing.hidden = True


def _with_links(tokens: Sequence[Token]) -> Iterator[Token]:
    """Marks each link as a member's, and makes one of each bare address."""
    open_links: list[Token] = []
    for token in tokens:
        if token.type == "link_open":
            open_links.append(token)
            token.attrSet("rel", "nofollow ugc noreferrer")
            # The parser does not validate the empty address of `[words]()`.
            token.hidden = not token.attrs["href"]
        elif token.type == "link_close":
            token.hidden = open_links.pop().hidden
        elif token.type == "text" and not open_links:
            for place, piece in enumerate(WEB_ADDRESS.split(token.content)):
                words = Token("text", "", 0, content=piece)
                if place % 2:
                    link = Token("link_open", "a", 1, attrs={"href": _WHOLE.normalizeLink(piece)})
                    yield from _with_links([link, words, Token("link_close", "a", -1)])
                else:
                    yield words
            continue
        yield token
