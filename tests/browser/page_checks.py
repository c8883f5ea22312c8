"""What every page must pass. With SCREENSHOTS=folder each is also saved, in both sizes and themes and at 150% text."""

import os
from importlib.resources import files
from pathlib import Path

FOLDER = os.environ.get("SCREENSHOTS")
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}

UNREADABLE = Path(__file__).with_name("unreadable.js").read_text(encoding="utf-8")
SMALL_TARGETS = """[...document.querySelectorAll('button, .button, summary, select, input:not([type=hidden]), .tabs a')]
  .filter(el => el.checkVisibility() && !el.matches('.sr-only'))
  .map(el => el.closest('label') ?? el)
  .filter(el => Math.min(el.offsetWidth, el.offsetHeight) < 44).map(el => el.outerHTML.slice(0, 120))"""

AXE_SOURCE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
# Only the colours differ between the themes, so the second is checked for nothing else.
VIOLATIONS = """async (everything) => {
  const rules = everything ? {} : { runOnly: ['color-contrast'] };
  const { violations } = await axe.run({ ...rules, resultTypes: ['violations'], preload: false });
  return violations.map(each => `${each.id}: ${each.nodes[0].html.slice(0, 150)} ${each.nodes[0].failureSummary}`);
}"""


def unreadable(phone, text_size=""):
    """Short words that break, text that is cut off or runs together, and sideways scrolling."""
    return phone.page.evaluate(UNREADABLE, text_size)


def audit(phone, name):
    """The page at the size that it has now."""
    assert unreadable(phone) == [], name
    phone.page.evaluate(f"() => {{ {AXE_SOURCE} }}")
    for theme in ("light", "dark"):
        phone.page.emulate_media(color_scheme=theme)
        violations = phone.page.evaluate(VIOLATIONS, theme == "light")
        assert violations == [], (name, theme, violations)


def check_page(phone, name, where=None):
    if where:
        phone.open(where)
    own_size = phone.page.viewport_size
    phone.page.set_viewport_size(LAPTOP)
    assert unreadable(phone) == [], (name, "on a laptop")
    save(phone, f"{name}-1280", "light", "dark")

    phone.page.set_viewport_size(PHONE)
    assert unreadable(phone, "150%") == [], (name, "at 150% text")
    assert phone.page.evaluate(SMALL_TARGETS) == [], name
    assert phone.page.locator("h1").count() == 1, name
    audit(phone, name)
    save(phone, f"{name}-360", "light", "dark")
    save(phone, f"{name}-360-large", "dark", text_size="150%")
    phone.page.set_viewport_size(own_size)


def check_tv(tv, name):
    """Nobody scrolls a TV."""
    assert tv.page.evaluate("document.documentElement.scrollHeight <= innerHeight"), name
    audit(tv, name)
    save(tv, f"tv-{name}", "light", "dark")


def save(phone, name, *themes, text_size=""):
    if not FOLDER:
        return
    resize = "size => { document.documentElement.style.fontSize = size; }"
    phone.page.evaluate(resize, text_size)
    # A question is fixed to the screen, and would be lost on a picture of the whole page.
    is_asking = phone.page.locator("dialog[open]").count()
    for theme in themes:
        phone.page.emulate_media(color_scheme=theme)
        phone.page.screenshot(path=Path(FOLDER, f"{name}-{theme}.png"), full_page=not is_asking, animations="disabled")
    phone.page.evaluate(resize, "")
