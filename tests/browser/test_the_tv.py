"""The TV shows the whole match at 1920 by 1080, however many fight and whatever they are called."""

import pytest
from django.urls import reverse

from campaigns.rules.user_text import NAME_LENGTH
from pitfighter.matches.ringside import tracker
from pitfighter.matches.services import starting, tips
from tests.browser.page_checks import check_tv
from tests.factories import group, hero, king
from tests.table import fresh

MONSTER_SLAYERS = (1, 2)
# The names that are on the screen, with nothing over them and not shrunk away.
SEEN = """names => names.filter(name => {
  const { left, top, height } = name.getBoundingClientRect();
  const isLarge = parseFloat(getComputedStyle(name).fontSize) >= 16;
  return isLarge && document.elementFromPoint(left + 5, top + height / 2) === name;
}).map(name => name.textContent)"""


def short(name):
    return name


def longest(name):
    return f"{name} von Hochmarktstein, the Unhanged Widowmaker of Middenheimshire"[:NAME_LENGTH]


def widest(name):
    return name.replace(" ", "").ljust(NAME_LENGTH, "W")


def ten_strong(table, number, named):
    lads = [group(band, *(named(f"{band} {number}{each}") for each in "abcd")) for band in ("Cur", "Eel")]
    return table.team(named(f"Mob {number}"), king(named(f"King {number}")), hero(named(f"Vet {number}")), *lads)


@pytest.mark.parametrize(
    ("teams", "named"), [(2, short), (2, longest), (3, widest), (4, longest), (6, short), (8, longest), (8, widest)]
)
def test_the_tv_shows_every_team_fighter_and_monster(phone, table, teams, named):
    sides = [ten_strong(table, number, named) for number in range(teams)]
    match = table.propose(*sides)
    tv = phone(table.organiser, width=1920, height=1080)

    def watch_the(step):
        tv.open(reverse("tv", args=[match.slug]))
        check_tv(tv, f"{teams}-{named.__name__}-{step}")

    table.roll(match, by=sides[0], throw=lambda sides: 1)
    watch_the("arena")
    starting.post_odds(table.by(sides[0]), match=match)
    for number in range(16):
        purse = table.team(f"Purse {number}", owner=table.player(named(f"Punter {number}")))
        table.place_wager(match, purse, 10 + number, on=sides[number % teams])
    tips.tip_match(fresh(match), fights=2)
    watch_the("book")

    match = table.pick_line_ups(table.close_book(match), MONSTER_SLAYERS, *["troll"] * (teams // 2))
    tracker.start_turn(table.as_organiser(), match=match, side=table.entrant(match, sides[0]).slug)
    striker = table.entrant(match, sides[0]).fighters.first()
    victims = table.entrant(match, sides[1]).fighters.all()
    for victim, stance in zip(victims, ("knocked down", "stunned", "out of action", "standing"), strict=False):
        tracker.record_blow(table.as_organiser(), match=match, striker=striker.slug, victim=victim.slug, stance=stance)
    watch_the("fight")
    seen = tv.page.locator(".fighters .fighter-state b").evaluate_all(SEEN)
    assert len(seen) == 10 * teams + teams // 2
    assert set(seen) == {fighter.name for fighter in match.fighters.all()}

    table.settle(match, sides[0])
    watch_the("payouts")
