"""Taking a match that the app plays through the real services."""

from datetime import timedelta
from functools import partial
from random import Random

from django.utils import timezone

from campaigns.models import AppFight
from pitfighter.matches.services import app_fights, starting
from tests.table import fresh


def dice(*d6s, seed=0):
    """These faces for the first D6s, and seeded ones after that."""
    faces, random = list(d6s), partial(Random(seed).randint, 1)
    return lambda sides: faces.pop(0) if faces and sides == 6 else random(sides)


def in_days(days):
    return timezone.now() + timedelta(days=days)


def closed(table, match, *d6s, seed=0):
    """An ordinary fight, unless `d6s` give the old wounds and the scenario."""
    starting.close_book(table.as_organiser(), match=match, cover=True, throw=dice(*d6s or (3, 4), seed=seed))
    return fresh(match)


def showing(table, *teams, d6s=(), seed=0, **options):
    match = closed(table, table.open_book(*teams, by_app=True, **options), *d6s, seed=seed)
    app_fights.take_due_steps(match)
    # A short fight must not end by itself in the middle of a test.
    AppFight.objects.filter(match=match).update(ends_at=timezone.now() + timedelta(hours=12))
    return fresh(match)


def settled(table, *teams, **options):
    match = showing(table, *teams, **options)
    app_fights.take_due_steps(match, in_days(1))
    return fresh(match)
