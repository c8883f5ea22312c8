"""A component's rules reach only its own markup, and no rule is left that nothing uses."""

import re
from itertools import combinations

import pytest

from campaigns.models.team import COLOURS
from pitfighter.accounts.models import DiceChoice
from tests.site.stylesheets import COMPONENTS, ROOT, SHARED, root_of, roots, selectors

# Classes that come from a template tag, a variable or a script.
FROM_CODE = {
    *COLOURS,
    *DiceChoice.values,
    *("crest", "icon", "qr", "odds", "priced", "small", "errorlist", "htmx-request", "success", "undrawn"),
    *("knocked-down", "stunned", "out-of-action", "waiting", "done", "now", "won", "lost", "quit", "fighting"),
}


def classes(*sheets):
    return {name for sheet in sheets for each in selectors(sheet) for name in re.findall(r"\.([a-z][\w-]*)", each)}


@pytest.fixture(scope="module")
def templates():
    """The classes that each one names."""
    folder, tag = ROOT / "templates", r"{%.*?%}|{{.*?}}"
    return {
        path.relative_to(folder).as_posix(): {
            name
            for value in re.findall(rf'\b(?:class|css)="((?:{tag}|[^"])*)"', path.read_text(encoding="utf-8"))
            for name in re.sub(tag, " ", value).split()
        }
        for path in folder.rglob("*.html")
    }


def test_every_stylesheet_is_shared_or_a_components():
    assert {path.stem for path in (ROOT / "static" / "css").iterdir()} == {*SHARED, *COMPONENTS}


@pytest.mark.parametrize("sheet", COMPONENTS)
def test_every_selector_of_a_component_starts_at_a_class_of_its_own(sheet):
    own = roots(sheet) - classes(*SHARED)
    assert [selector for selector in selectors(sheet) if root_of(selector) not in own] == []


@pytest.mark.parametrize("sheet", COMPONENTS)
def test_only_its_own_templates_use_a_components_root_classes(sheet, templates):
    own = roots(sheet)
    others = {name: used & own for name, used in templates.items() if not name.startswith(COMPONENTS[sheet])}
    assert {name: used for name, used in others.items() if used} == {}


def test_no_class_is_claimed_by_two_components():
    shared = classes(*SHARED)
    assert {name for one, other in combinations(COMPONENTS, 2) for name in classes(one) & classes(other)} <= shared


def test_every_class_that_is_styled_is_used(templates):
    assert classes(*SHARED, *COMPONENTS) - FROM_CODE.union(*templates.values()) == set()
