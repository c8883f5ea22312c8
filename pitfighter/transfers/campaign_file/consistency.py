"""The rules that the services keep between rows, which a file that has been edited may break.

Each must hold for whatever any release could have stored, or a real export would be refused.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce, Length
from django.db.models.lookups import GreaterThan, LessThan, Range

from campaigns import models as game
from campaigns.models import Campaign, Entrant, Game, MatchKind, Outcome, Phase, Role, Step, Team
from campaigns.models.match import AT_THE_TABLE, BEFORE_THE_BOOK_CLOSES, UNDECIDED, UNDER_WAY, WITHOUT_A_RESULT
from campaigns.models.post import LONGEST, MOST_POSTS
from campaigns.models.team import HOUSE_EMBLEM
from campaigns.photos.limits import MOST_IN_A_CAMPAIGN, MOST_OF_A_MATCH
from campaigns.rules.career import EffectKind, Fate
from campaigns.rules.schema import STATS
from campaigns.services.challenges import ENDINGS
from pitfighter.matches.ringside.fight_log import MOST_INCIDENTS
from pitfighter.matches.services.arenas import MOST_VENUES
from pitfighter.tournaments.models import BetweenRounds, Bout, Contender, Tournament
from pitfighter.tournaments.rules.constants import CONSTANTS
from pitfighter.transfers.campaign_file.tables import TABLES
from wagers.fixture_services import fixture_stake_entries
from wagers.models import FixtureWager

# By table: a foreign key, its target's parent, and the path to this row's own parent, which must be the same row.
SAME_PARENT = {
    "matches": [(column, "match", "pk") for column in ("rated_in", "recorded_in", "ended_in", "tip_asked_in")],
    "warriors": [("group", "team", "team"), ("former_group", "team", "team")],
    "gear": [("warrior", "team", "team")],
    "careers": [("warrior", "team", "team"), ("group", "team", "team")],
    "handovers": [("was_with", "team", "gear__team")],
    "fighters": [
        ("entrant", "match", "match"),
        ("out_by", "match", "match"),
        ("warrior", "team", "entrant__team"),
        ("group", "team", "entrant__team"),
    ],
    "blows": [("striker", "match", "match"), ("victim", "match", "match")],
    "calls": [("action", "match", "match")],
    "incidents": [("call", "match", "match")],
    "answers": [("call", "match", "match")],
    "wagers": [("backs", "match", "match")],
    "bouts": [("first", "tournament", "tournament"), ("second", "tournament", "tournament")],
}
BEGUN = (Phase.BOOK, *UNDER_WAY, Phase.SETTLED, Phase.VOID)
WITH_A_RESULT = (Phase.RESULT, Phase.SETTLED)
SETTLED_OR_VOID = (Phase.SETTLED, Phase.VOID)
WITH_A_SCENARIO = (Phase.LINE_UPS, Phase.FIGHT, Phase.APP_FIGHT, *WITH_A_RESULT, Phase.VOID)
IS_STREET, IS_GANG = Q(match__kind=MatchKind.STREET), Q(team__warband="")
# The referee's calls that are open as the tracker fills can still add their entries.
MOST_IN_A_TRACKER = MOST_INCIDENTS + 100
# By table: the column that a name is unique within, and the rows that count.
UNIQUE_NAMES = {
    "members": ("campaign", Q(is_house=False)),
    "teams": ("campaign", ~Q(status=Team.Status.DECLINED)),
    "venues": ("campaign", Q()),
    "contenders": ("tournament", Q()),
}
# By table, each fault with the rows that have it.
Faults = dict[str, dict[str, Q]]


def inconsistent_rows(campaign: Campaign) -> Iterator[tuple[str, int, str]]:
    """For each broken rule: the table, the id of the first row that breaks it, and what is wrong."""
    parts = _wrong_parents(), _campaign_faults(campaign), _team_faults(), _match_faults(campaign), _wager_faults()
    for part in (*parts, _post_faults(), _tournament_faults()):
        for title, faults in part.items():
            rows = TABLES[title].rows_of(campaign)
            for fault, condition in faults.items():
                if pk := rows.filter(condition).values_list("pk", flat=True).first():
                    yield title, pk, fault
    # Names are compared in Python, since SQLite knows the capitals only of ASCII.
    for title, (within, counted) in UNIQUE_NAMES.items():
        first: dict[tuple[int, str], int] = {}
        for pk, parent, name in TABLES[title].rows_of(campaign).filter(counted).values_list("pk", within, "name"):
            if first.setdefault((parent, name.casefold()), pk) != pk:
                yield title, pk, "an earlier row has the same name"


def _count(model: Any, column: str) -> Coalesce:
    """How many rows refer to this one."""
    rows = model.objects.filter(**{column: OuterRef("pk")}).order_by().values(column)
    return Coalesce(Subquery(rows.annotate(count=Count("pk")).values("count")), 0)


def _wrong_parents() -> Faults:
    return {
        title: {
            f"its {column} belongs to another {parent}": (
                Q(**{f"{column}__isnull": False}) & ~Q(**{f"{column}__{parent}": F(own)})
            )
            for column, parent, own in columns
        }
        for title, columns in SAME_PARENT.items()
    }


def _campaign_faults(campaign: Campaign) -> Faults:
    return {
        "campaign": {
            "its season should follow the last to close": ~Q(season=_count(game.Season, "campaign") + 1),
            f"it has more than {MOST_VENUES} venues": Q(GreaterThan(_count(game.Venue, "campaign"), MOST_VENUES)),
            f"it has more than {MOST_IN_A_CAMPAIGN} photos": Q(
                GreaterThan(_count(game.Photo, "campaign"), MOST_IN_A_CAMPAIGN)
            ),
        },
        "tournaments" if campaign.game == Game.MORDHEIM else "teams": {"it belongs to the other game": Q()},
        "seasons": {"the campaign has closed no such season": ~Q(number__range=(1, campaign.season - 1))},
        "matches": {"the campaign has had no such season": ~Q(season__range=(1, campaign.season))},
        "fixtures": {"it has fewer than two teams": Q(LessThan(_count(game.FixtureTeam, "fixture"), 2))},
        "challenges": {
            "an outside gang fights only street battles": Q(challenger__warband="") | Q(challenged__warband=""),
            "what closed it was no answer to it": Q(closed_in__isnull=False) & ~Q(closed_in__verb__in=list(ENDINGS)),
        },
    }


def _team_faults() -> Faults:
    of_a_characteristic = (EffectKind.STAT, EffectKind.GROWTH, EffectKind.MAXIMUM)
    return {
        "members": {"a seat of the house has one team": Q(is_house=True) & ~Q(Range(_count(Team, "owner"), (1, 1)))},
        "teams": {
            "an outside gang has no list": Q(warband="") & ~Q(own_list=""),
            "the gate is the emblem of house teams": Q(emblem=HOUSE_EMBLEM) ^ Q(owner__is_house=True),
            "the house has no outside gang": Q(warband="", owner__is_house=True),
            "only a house team is left out of the standings": Q(is_ranked=False, owner__is_house=False),
        },
        "groups": {"an outside gang has no roster": IS_GANG},
        "warriors": {"an outside gang has no roster": IS_GANG, "its fee is negative": Q(fee__lt=0)},
        "gear": {"its price is negative": Q(listed_price__lt=0) | Q(paid__lt=0) | Q(sold_for__lt=0)},
        "careers": {
            "there is no such characteristic": Q(kind__in=of_a_characteristic) & ~Q(slug__in=STATS),
            "there is no such fate": Q(kind=EffectKind.GONE) & ~Q(slug__in=list(Fate)),
        },
        "bargains": {
            "terms are between two teams": Q(offered_by=F("offered_to")),
            "the captive is neither team's": ~Q(captive__team=F("offered_by")) & ~Q(captive__team=F("offered_to")),
        },
    }


def _match_faults(campaign: Campaign) -> Faults:
    fewest, most = campaign.rules.limits.fewest_teams, campaign.rules.limits.most_teams
    has_a_winner = Exists(Entrant.objects.filter(match=OuterRef("pk"), outcome=Outcome.WON))
    by_match = Entrant.objects.filter(match=OuterRef("pk")).order_by().values("match")
    tip_wins = by_match.annotate(total=Sum("tip_wins")).values("total")
    team_is_in_it = Exists(Entrant.objects.filter(match=OuterRef("match"), team=OuterRef("team")))
    is_rated, in_the_post_match = Q(match__rated_in__isnull=False), ~Q(step__in=(Step.MATCH, Step.DONE))
    is_monster, is_gang = Q(entrant=None), Q(entrant__team__warband="")
    return {
        "matches": {
            "its tip has more wins than fights": Q(tip_fights__lt=Subquery(tip_wins)),
            "it has a tip, but never had odds": Q(tip_fights__gt=0) & (Q(rated_in=None) | Q(kind=MatchKind.STREET)),
            "a street battle is never tipped": Q(tip_asked_in__isnull=False, kind=MatchKind.STREET),
            "its number is 0": Q(number=0),
            f"a match has {fewest} to {most} entrants": ~Q(Range(_count(Entrant, "match"), (fewest, most))),
            "its tracker has too many entries": Q(GreaterThan(_count(game.Incident, "match"), MOST_IN_A_TRACKER)),
            f"it has more than {MOST_OF_A_MATCH} photos": Q(GreaterThan(_count(game.Photo, "match"), MOST_OF_A_MATCH)),
            "a street battle has no book": Q(kind=MatchKind.STREET, phase=Phase.BOOK),
            "it has begun, but its teams were never rated": Q(phase__in=BEGUN, rated_in=None),
            "it has no scenario": Q(phase__in=WITH_A_SCENARIO, scenario_slug="") & ~Q(kind=MatchKind.STREET),
            "nobody recorded its result": Q(phase__in=WITH_A_RESULT, recorded_in=None),
            "a result is either a draw or one team's win": Q(phase__in=WITH_A_RESULT, drawn=has_a_winner),
            "it is over, but nothing ended it": Q(ended_in=None) & ~Q(phase__in=UNDECIDED),
            "the app plays no street battle": Q(by_app=True, kind=MatchKind.STREET),
            "it is fought at the table or by the app, not both": (
                Q(by_app=True, phase__in=AT_THE_TABLE) | Q(by_app=False, phase=Phase.APP_FIGHT)
            ),
            "only the app's book closes at a set time": Q(by_app=False, closes_at__isnull=False),
            "it has settled, but has no record of its fight": Q(by_app=True, phase__in=SETTLED_OR_VOID, app_fight=None),
            "it has the record of a fight that the app has not fought": (
                Q(app_fight__isnull=False) & ~Q(by_app=True, phase__in=(Phase.APP_FIGHT, *SETTLED_OR_VOID))
            ),
        },
        "app_fights": {"it was never shown": Q(began_at=None) | Q(ends_at=None) | Q(ends_at__lt=F("began_at"))},
        "entrants": {
            "an outside gang fights only street battles": IS_GANG & ~IS_STREET,
            "it has no rating": is_rated & Q(rating=None),
            "it has no odds": is_rated & ~IS_STREET & (Q(odds_first=None) | Q(odds_second=None)),
            "odds are at least 1 on each side": Q(odds_first=0) | Q(odds_second=0),
            "it has no gate": Q(match__phase__in=BEGUN, gate="") & ~IS_STREET,
            "it has no outcome": Q(match__phase__in=WITH_A_RESULT, outcome=""),
            "its step does not go with its match's phase": Q(match__phase__in=UNDECIDED) ^ Q(step=Step.MATCH),
            "it has no post-match": in_the_post_match & (Q(match__phase__in=WITHOUT_A_RESULT) | IS_GANG),
            "it has winnings from no scenario": Q(winnings_die__isnull=False, match__scenario_slug=""),
        },
        "fighters": {
            "its match has not begun": Q(match__phase__in=BEFORE_THE_BOOK_CLOSES),
            "a fighter is either an entrant's or a monster": is_monster ^ ~Q(monster=""),
            "only a monster or an outside gang has no warrior": Q(warrior=None) ^ (is_monster | is_gang),
            "its profile is not whole": ~Q(profile__has_keys=STATS) & ~is_gang,
            "a monster takes the field": is_monster & ~Q(role=Role.PICKED),
        },
        "answers": {
            "its team is not in its match": Q(~team_is_in_it, match__isnull=False, team__isnull=False),
            "its call belongs to another match": Q(call__isnull=False, match=None),
        },
    }


def _wager_faults() -> Faults:
    paid = fixture_stake_entries().filter(team=OuterRef("purse"), action=OuterRef("placed_in"))
    stake_is_paid = Exists(paid.filter(amount=0 - OuterRef("stake")))
    placed_with_it = FixtureWager.objects.filter(placed_in=OuterRef("placed_in")).exclude(pk=OuterRef("pk"))
    purse_is_in_it = Exists(Entrant.objects.filter(match=OuterRef("match"), team=OuterRef("purse")))
    return {
        "wagers": {
            "its match has no book": Q(match__rated_in=None) | IS_STREET,
            "a team in the match can back only itself": Q(purse_is_in_it) & ~Q(backs__team=F("purse")),
            "its payout is negative": Q(pays__lt=0),
        },
        "fixture_wagers": {
            "it says how it ended only once it has": Q(ended_in=None) ^ Q(ending=""),
            "its stake is not in the ledger": Q(~stake_is_paid, ended_in=None),
            "another wager has the same stake": Q(Exists(placed_with_it)),
        },
    }


def _post_faults() -> Faults:
    too_long = Q(*(Q(GreaterThan(Length("text"), most), kind=kind) for kind, most in LONGEST.items()), _connector=Q.OR)
    return {
        "campaign": {
            f"it has more than {MOST_POSTS:,} posts": Q(GreaterThan(_count(game.Post, "campaign"), MOST_POSTS))
        },
        "posts": {"it has no text": Q(text=""), "its text is too long for its kind": too_long},
    }


def _tournament_faults() -> Faults:
    most, latest = CONSTANTS.most_entrants, F("tournament__round")
    others = Bout.objects.filter(tournament=OuterRef("tournament"), round=OuterRef("round")).exclude(pk=OuterRef("pk"))
    shared = Q(*((theirs, OuterRef(own)) for theirs, own in product(("first", "second"), repeat=2)), _connector=Q.OR)
    is_past = ~Q(tournament__stage=Tournament.Stage.RUNNING) | Q(round__lt=latest)
    return {
        "tournaments": {
            f"it has more than {most} places or rounds": Q(places__gt=most) | Q(round__gt=most),
            "it has more contenders than places": Q(places__lt=_count(Contender, "tournament")),
        },
        "contenders": {"it cannot have won so many bouts": Q(bonus_at_wins__gt=latest)},
        "breathers": {
            "there is no such round": Q(round=0) | Q(round__gt=F("contender__tournament__round") + 1),
            "the die has no such face": Q(kind=BetweenRounds.Kind.REST) & (Q(amount__lt=1) | Q(amount__gt=F("sides"))),
        },
        "bouts": {
            "its round has not been drawn": Q(round=0) | Q(round__gt=latest),
            "it should have a winner": Q(winner=None) & (Q(second=None) | is_past),
            "it is over, but has no record": Q(winner__isnull=False, second__isnull=False, record__isnull=True),
            "a contender fights once a round": Q(Exists(others.filter(shared))),
        },
    }
