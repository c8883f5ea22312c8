import pytest
from bs4 import BeautifulSoup

from campaigns.markdown import inline_markdown, markdown


def drawn(text, *top_heading):
    return BeautifulSoup(markdown(text, *top_heading), "html.parser")


def tags(text, *top_heading):
    return [each.name for each in drawn(text, *top_heading).find_all()]


def test_emphasis_lists_and_quotes_are_drawn():
    assert tags("*a* **b** ~~c~~\n\n- d\n\n> e") == ["p", "em", "strong", "s", "ul", "li", "blockquote", "p"]


def test_a_line_break_is_kept():
    assert markdown("Here lies Bob\nHe dodged left") == "<p>Here lies Bob<br>\nHe dodged left</p>\n"


@pytest.mark.parametrize("text", ["<script>alert(1)</script>", "<img src=x onerror=y>", "<!-- a -->", "&lt;b&gt;"])
def test_html_stays_text(text):
    assert drawn(text).p.contents == [text]


def test_an_image_is_only_a_link_to_it():
    assert tags("![Bob](https://example.org/bob.png)") == ["p", "a"]


@pytest.mark.parametrize(
    "text",
    [
        *(f"[a]({to})" for to in ("javascript:alert(1)", " JaVaScRiPt:a", "java&#115;cript:a", "data:image/png;a")),
        *(f"[a]({to})" for to in ("/accounts/logout/", "//example.org", "#page", "", "<>", "mailto:a@example.org")),
        "<ftp://example.org>",
        "<a@example.org>",
        "[a]\n\n[a]: javascript:alert(1)",
    ],
)
def test_no_link_but_to_the_web(text):
    assert "a" not in tags(text)


@pytest.mark.parametrize(
    "text",
    [
        "[Map](https://example.org/a_b?c=1&d=2)",
        "<https://example.org/a_b?c=1&d=2>",
        "See (https://example.org/a_b?c=1&d=2).",
        "[https://example.org/other](https://example.org/a_b?c=1&d=2)",
    ],
)
def test_a_web_address_is_one_link_that_vouches_for_nothing(text):
    link = {"href": "https://example.org/a_b?c=1&d=2", "rel": ["nofollow", "ugc", "noreferrer"]}
    assert [each.attrs for each in drawn(text).find_all("a")] == [link]


def test_a_bare_address_cannot_add_an_attribute():
    assert set(drawn('https://example.org/"onclick="a').a.attrs) == {"href", "rel"}


@pytest.mark.parametrize(
    ("text", "top", "levels"),
    [
        ("# a\n## b\n# c", 3, "h3 h4 h3"),
        ("#### a\n# b\n###### c", 2, "h2 h2 h3"),
        ("# a\n## b\n### c\n#### d\n##### e", 4, "h4 h5 h6 h6 h6"),
        ("#\n## a", 3, "h3"),
    ],
)
def test_headings_start_under_the_pages_own_and_skip_no_level(text, top, levels):
    assert tags(text, top) == levels.split()


@pytest.mark.parametrize("piece", ["[", "[a](", "*a _b ", "> ", "- ", "`", "[a]", "http://a ", "<"])
def test_a_text_of_nothing_but_markup_makes_a_page_in_proportion(piece):
    text = f"[a]: https://example.org/{'a' * 1000}\n\n{piece * 1000}"
    assert len(markdown(text)) < 10 * len(text)


def test_inline_markdown_has_no_link_or_block():
    text = "# *Gone*\n[a](https://example.org) <b>"
    assert inline_markdown(text) == "# <em>Gone</em><br>\n[a](https://example.org) &lt;b&gt;"
