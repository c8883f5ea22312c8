"""The sample league: invented players taking their turns through the same services as real ones."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction

from campaigns.models import Campaign, Game, MatchKind
from campaigns.services import people
from pitfighter.accounts.models import User
from pitfighter.jobs.models import Job
from pitfighter.jobs.services import hide_until_done, report_progress
from pitfighter.sample import evening, pictures, week
from pitfighter.sample.league import HowFought, SampleLeague
from pitfighter.sample.writing import SampleWriters

TEAMS, MATCHES, SEED = 6, 20, 1
# Every tenth match, counting from these, is not an ordinary one.
ODD_MATCHES = {4: MatchKind.STREET, 7: MatchKind.EXHIBITION}
FIRST_SEASON, WRITTEN_UP, HOUSE_EVERY = 8, 3, 10
# In every twenty, this one is kept blow by blow at the table, and then corrected.
TRACKED = 8
# This many matches from the end, the scenario's dice are set to give Monster Slayers.
MONSTERS_FROM_THE_END, MONSTER_DICE = 1, (1, 2)
# Only the latest pit fights and the next fixture are tipped, and from fewer fights than usual, to keep it quick.
TIPPED, TIP_FIGHTS = 2, 50


def build_league(
    job: Job,
    players: Sequence[User | None],
    *,
    matches: int = MATCHES,
    seed: int = SEED,
    table_every: int = 0,
    shop_every: int = 2,
) -> Campaign:
    """Each player gets a team, and one who is None sits as a guest.

    `table_every` takes more matches from the app. Players replace their losses after every match, and browse the
    trading post after one in `shop_every`.
    """
    with transaction.atomic():
        league = SampleLeague(job.user, matches, random.Random(seed))
        hide_until_done(job, league.campaign)
    for number, user in enumerate(players):
        report_progress(job, 0)
        league.found_team(league.seat_player(number, user), number)
    league.add_gang_and_house_rules()
    league.make_house_team()
    writers = SampleWriters(league)
    writers.write_stories_and_house_rules()
    for number in range(1, matches + 1):
        report_progress(job, number / (matches + 2))
        kind, fought = ODD_MATCHES.get(number % 10, MatchKind.PIT), _how_fought(number, table_every)
        league.play_match(
            kind,
            fought,
            against_the_house=number % HOUSE_EVERY == 0,
            shopping=number % shop_every == 0,
            tip_fights=TIP_FIGHTS if number > matches - TIPPED and kind == MatchKind.PIT else 0,
            scenario_dice=MONSTER_DICE if number == matches - MONSTERS_FROM_THE_END else (),
        )
        if fought != HowFought.BY_THE_APP:
            league.amend_a_winnings_die()
        if number > matches - WRITTEN_UP:
            writers.write_up_the_last_match()
        if number == FIRST_SEASON:
            league.end_season()
    writers.write_epitaphs()
    pictures.add_photos(league)
    league.draw_fixtures()
    week.announce_fixtures(league)
    league.now += timedelta(hours=1)
    league.open_book(league.propose_next_match(MatchKind.PIT), everyone_stakes=False, tip_fights=TIP_FIGHTS)
    week.tip_and_bet_on_fixtures(league, TIP_FIGHTS)
    week.send_challenges(league)
    return league.campaign


def _how_fought(number: int, table_every: int) -> HowFought:
    if number % 20 == TRACKED:
        return HowFought.IN_THE_TRACKER
    return HowFought.AT_THE_TABLE if table_every and number % table_every == 0 else HowFought.BY_THE_APP


def build_evening(job: Job, players: Sequence[User | None], seed: int = SEED) -> Campaign:
    with transaction.atomic():
        gm = people.start_campaign(user=job.user, name=evening.NAME, your_name="GM", game=Game.FIFTH, is_sample=True)
        hide_until_done(job, gm.campaign)
    evening.play_evening(gm, players, seed)
    return gm.campaign
