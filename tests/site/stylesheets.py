"""Reading the stylesheets, and what a page loads."""

import gzip
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

ROOT = Path(__file__).parents[2]
SHARED = ["base", "layout", "controls"]
# Each component's stylesheet, and the start of the names of its templates.
COMPONENTS = {
    "arena": ("matches/arena_plan.html", "matches/arena.html", "matches/replay/board.html"),
    "bracket": ("tournaments/bracket.html",),
    "home": ("league/agenda.html", "league/campaign.html", "league/home.html", "league/welcome.html"),
    "founding": ("campaigns/founding/",),
    "league": ("league/", "wagers/calculator.html"),
    "match": ("matches/", "wagers/bet_slip.html", "parts/stepper.html"),
    "posts": ("campaigns/posts/",),
    "recap": ("league/recap.html",),
    "referee": ("matches/ringside/referee", "matches/ringside/call.html", "matches/ringside/cast.html"),
    "reference": ("campaigns/rules/chapter.html",),
    "replay": ("matches/replay/",),
    "roster": (
        "campaigns/teams/",
        "matches/between_matches.html",
        "transfers/preview.html",
        "parts/explained.html",
        "parts/xp_track.html",
    ),
    "shop": ("campaigns/teams/shop/",),
    "tracker": ("matches/ringside/tracker.html", "matches/ringside/board.html", "matches/ringside/strike_order.html"),
    "tv": ("matches/tv.html", "league/tv.html", "tournaments/tv.html"),
    "tournament": ("tournaments/",),
}


def selectors(sheet):
    text = (ROOT / "static" / "css" / f"{sheet}.css").read_text(encoding="utf-8")
    text = re.sub(r"/\*.*?\*/|@keyframes[^\n]*", "", text, flags=re.DOTALL)
    lists = [each.strip() for each in re.findall(r"([^{};]+)\{", text) if not each.strip().startswith("@")]
    return [selector for each in lists for selector in split_outside_brackets(each)]


def split_outside_brackets(text):
    parts = []
    for piece in text.split(","):
        if parts and parts[-1].count("(") > parts[-1].count(")"):
            parts[-1] += f",{piece}"
        else:
            parts.append(piece.strip())
    return parts


def root_of(selector):
    """The class that it starts at. A rule for the whole page starts at the class that the page must hold."""
    start = re.match(r"(?:(?:html|body|main|:root):has\(|:fullscreen )?\.([\w-]+)", selector)
    return start and start[1]


@cache
def roots(sheet):
    return set(map(root_of, selectors(sheet))) - {None}


def missing_stylesheets(page):
    """The components that a page's HTML uses without linking their styles."""
    used = {name for value in re.findall(r'class="([^"]*)"', page) for name in value.split()}
    return [sheet for sheet in COMPONENTS if roots(sheet) & used and f"/css/{sheet}.css" not in page]


def gzipped_size(page, suffix):
    """Of the static files of one kind that a page's HTML links."""
    return sum(map(_gzipped_size, set(re.findall(rf'"/static/\w+/([^"]+\.{suffix})"', page))))


@cache
def _gzipped_size(name):
    return len(gzip.compress(Path(finders.find(name)).read_bytes(), 6))
