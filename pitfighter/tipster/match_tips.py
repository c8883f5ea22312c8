"""A match's tip, which is stored with it for good, and the record that those add up to."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from campaigns.models import Campaign, Entrant, Match, Outcome
from wagers.tips import Tip, TippedEntrant, TipsterRecord, tipster_record


def stored_tip(match: Match, entrants: Sequence[Entrant]) -> Tip | None:
    wins = {each.team.slug: each.tip_wins for each in entrants}
    to_watch = {each.team.slug: each.to_watch for each in entrants}
    return Tip(match.tip_fights, wins, to_watch) if match.tip_fights else None


def store_tip(match: Match, entrants: Sequence[Entrant], tip: Tip) -> None:
    """Call it with the campaign locked."""
    for entrant in entrants:
        entrant.tip_wins, entrant.to_watch = tip.wins[entrant.team.slug], tip.to_watch[entrant.team.slug]
        entrant.save(update_fields=("tip_wins", "to_watch"))
    match.tip_fights, match.tip_asked_in = tip.fights, None
    match.save(update_fields=("tip_fights", "tip_asked_in"))


def tipster_record_in(campaign: Campaign) -> TipsterRecord:
    """From the results as they stand today, so it follows any correction."""
    tipped = Entrant.objects.in_the_standings().filter(match__campaign=campaign, match__tip_fights__gt=0)
    rows = tipped.order_by("match_id").values_list("match", "tip_wins", "high_man", "outcome")
    return tipster_record(
        [TippedEntrant(wins, high_man, outcome == Outcome.WON) for _, wins, high_man, outcome in entrants]
        for _, entrants in groupby(rows, itemgetter(0))
    )
