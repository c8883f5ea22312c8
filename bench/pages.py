"""Each page's median time against the floor's, in the league and in one ten times its size."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from random import Random
from statistics import median

from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bench.phone import Phone
from bench.scene import Scene
from campaigns.models import Match
from campaigns.services import gear
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.services import endings
from wagers import services as wagers

ROUNDS, WARM_UP = 60, 5
ORDER = Random(0)
ROSTER, CAMPAIGN, HISTORY = "Roster page", "Campaign page", "Match history"
BOOK, REPORT = "Match page, book open", "Match page, finished"
# In multiples of the floor. A page's is for the first view after its own change.
TARGETS = {
    ROSTER: 5,
    CAMPAIGN: 5,
    HISTORY: 4,
    BOOK: 5,
    REPORT: 5,
    "A purchase": 5,
    "A wager": 5,
    "A poll with no change": 1.5,
}
TARGET_WHEN_UNCHANGED = 3
# For each main page, a change to its own subject and an unrelated one.
CHANGES = {
    ROSTER: ("a purchase", "a bet"),
    CAMPAIGN: ("a bet", "a turn in a fight"),
    HISTORY: ("a correction", "a bet"),
    BOOK: ("a bet", "a purchase"),
    REPORT: ("a correction", "a bet"),
}
Trial = tuple[object, int, Callable[[], float]]


def trials(scene: Scene, fight: Match, phone: Phone) -> Iterator[Trial]:
    """Each one's name, the status that it must get, and the request. What one round adds, the same round removes."""
    pages, team = scene.pages, scene.team

    def views_after(change: str, names: Collection[str] = CHANGES) -> Iterator[Trial]:
        # In one fixed order, the garbage collector's pause would fall on the same page every round.
        for name in ORDER.sample(list(names), len(names)):
            yield (name, change), 200, partial(phone.get, pages[name])

    scene.give_gold(scene.bettor, 1)
    yield from views_after("a correction", pages)
    scene.campaign.refresh_from_db()
    yield "A poll with no change", 204, partial(phone.poll, pages[BOOK], scene.campaign.revision)
    tracker.start_turn(scene.actor, match=fight, side=FightLog.for_match(fight).fight.sides_up_next[0].slug)
    yield from views_after("a turn in a fight", [CAMPAIGN])
    wagers.place_wager(scene.actor, match=scene.match, purse=scene.bettor, backs=scene.backs, stake=5)
    yield from views_after("a bet")
    yield "A purchase", 302, partial(phone.send, pages["armoury"], "buy", item="axe", shown_price=5)
    yield from views_after("a purchase", [ROSTER, BOOK])
    yield "A wager", 302, partial(phone.bet, pages[BOOK], team.slug, scene.backs.slug, 5)
    gear.sell(scene.actor, team=team, gear=team.gear.latest("pk"))
    for each in (team, scene.bettor):
        wagers.withdraw_wager(scene.actor, match=scene.match, seat=each.owner)


def queries(scene: Scene, url: str) -> int:
    client = Client(headers={"Host": "localhost"})
    client.force_login(scene.team.owner.user, backend="django.contrib.auth.backends.ModelBackend")
    client.get(url)
    caches["pages"].clear()
    with CaptureQueriesContext(connection) as made:
        client.get(url)
    return len(made)


def measure(small: Scene, large: Scene, port: int, floor_port: int) -> None:
    """The floor is asked between every two requests, so that it meets the same noise as they do."""
    floor = Phone(floor_port, small.team.owner.user)
    phones = {scene: Phone(port, scene.team.owner.user) for scene in (small, large)}
    fights = {scene: scene.begin_fight(scene.open_book(scene.others)) for scene in phones}
    times: dict[object, list[float]] = defaultdict(list)
    for _ in range(WARM_UP + ROUNDS):
        for scene, phone in phones.items():
            for name, status, request in trials(scene, fights[scene], phone):
                times[name, scene].append(request())
                times["floor"].append(floor.get("/"))
                assert (phone.status, floor.status) == (status, 200), name
    ms = {name: median(each[WARM_UP:]) for name, each in times.items()}

    def row(*cells: object) -> None:
        print("|", " | ".join(f"{each:.1f}" if isinstance(each, float) else str(each) for each in cells), "|")

    def against_the_floor(trial: object) -> list[float]:
        return [ms[trial, scene] / ms["floor"] for scene in phones]

    print(f"The floor takes {ms['floor']:.2f} ms. The first view of each main page after a change:\n")
    row("", "Its own change", "× floor", "At 10×", "Target", "An unrelated one", "× floor", "At 10×", "Target")
    print("|---" * 9 + "|")
    for name, (own, unrelated) in CHANGES.items():
        after_own = own, *against_the_floor((name, own)), TARGETS[name]
        row(name, *after_own, unrelated, *against_the_floor((name, unrelated)), TARGET_WHEN_UNCHANGED)
    print("\nForms, and every page with nothing cached, as after a correction:\n")
    row("", "ms", "× floor", "At 10×", "Target", "10× ÷ 1×", "Queries", "Queries at 10×")
    print("|---" * 8 + "|")
    for name in dict.fromkeys([*TARGETS, *small.pages]):
        trial = (name, "a correction") if name in small.pages else name
        counts = [queries(scene, scene.pages[name]) if name in scene.pages else "" for scene in phones]
        one, ten = ms[trial, small], ms[trial, large]
        row(name, one, *against_the_floor(trial), TARGETS.get(name, ""), ten / one, *counts)
    for scene, fight in fights.items():
        endings.abandon(scene.actor, match=fight)


def weigh(scene: Scene, port: int) -> None:
    """Everything that the heaviest pages load, in bytes as they are sent."""
    phone, files = Phone(port, scene.organiser.user), set()
    for ending in ("", "arena/", "screen/"):
        phone.get(scene.match.get_absolute_url() + ending)
        files.add(tuple(re.findall(r'"(/static/[^"]+\.(?:js|css))"', phone.text)))
    size = {url: (phone.get(url), len(phone.received))[1] for url in set().union(*files)}
    for kind, name in ((".js", "JavaScript"), (".css", "CSS")):
        most = max(sum(size[url] for url in page if url.endswith(kind)) for page in files)
        print(f"{name}, gzipped, on the heaviest page: {most / 1000:.1f} kB")
