"""What a bettor wants to know about the teams in a match."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db.models import Q

from campaigns.models import CareerEntry, Entrant, Match, Outcome, Team, Warrior
from campaigns.models.base import oldest_first
from campaigns.rules.career import EffectKind, matches_to_miss
from campaigns.rules.words import counted
from campaigns.standings import RECENT_MATCHES


class FormGuide:
    def __init__(self, match: Match | None, teams: Sequence[Team]) -> None:
        """The form going into `match`, or with none, up to today."""
        self.match, self.teams = match, {team.pk: team for team in teams}

    @cached_property
    def _results(self) -> list[tuple[int, str, int, str]]:
        earlier = Entrant.objects.in_the_standings().filter(team__in=self.teams)
        if self.match:
            earlier = earlier.filter(match__number__lt=self.match.number)
        return list(earlier.values_list("team", "outcome", "match__number", "match__slug"))

    def recent_form(self, team_id: int) -> list[str]:
        """The latest outcomes, oldest first."""
        return [outcome for team, outcome, *_ in self._results if team == team_id][-RECENT_MATCHES:]

    @cached_property
    def past_meetings(self) -> list[dict[str, Any]]:
        """The latest matches with two or more of these teams in them."""
        matches: dict[tuple[int, str], dict[Team, str]] = defaultdict(dict)
        for team, outcome, number, slug in self._results:
            matches[number, slug][self.teams[team]] = outcome
        return [
            {
                "number": number,
                "slug": slug,
                "winner": next((team for team, outcome in outcomes.items() if outcome == Outcome.WON), None),
                "others": [team for team, outcome in outcomes.items() if outcome != Outcome.WON],
                "drawn": Outcome.DREW in outcomes.values(),
            }
            for (number, slug), outcomes in sorted(matches.items(), reverse=True)
            if len(outcomes) > 1
        ][:RECENT_MATCHES]

    @cached_property
    def injured_by_team(self) -> list[tuple[Team, list[tuple[Warrior, str]]]]:
        harmful_kinds = (EffectKind.MISS, EffectKind.CONDITION, EffectKind.SCAR, EffectKind.CAPTURED)
        harm = Q(kind__in=harmful_kinds) | Q(kind=EffectKind.STAT, amount__lt=0)
        entries = CareerEntry.objects.in_force().filter(harm, team__in=self.teams, warrior__fate="", for_show=False)
        careers: dict[Warrior, list[CareerEntry]] = defaultdict(list)
        for entry in oldest_first(entries.select_related("warrior").defer("warrior__hired_as")):
            assert entry.warrior
            careers[entry.warrior].append(entry)
        ailing = [(warrior, words) for warrior, career in careers.items() if (words := _ailments(warrior, career))]
        return [(team, [each for each in ailing if each[0].team_id == pk]) for pk, team in self.teams.items()]


def _ailments(warrior: Warrior, career: Sequence[CareerEntry]) -> str:
    missing = matches_to_miss(entry.effect for entry in career)
    ailments = ["Held captive"] if warrior.captor_id else []
    if missing:
        ailments.append(f"Misses {counted(missing, 'match', 'matches')}")
    ailments += [entry.text for entry in career if entry.kind not in (EffectKind.MISS, EffectKind.CAPTURED)]
    return "; ".join(ailments)
