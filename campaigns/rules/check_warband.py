"""`python -m campaigns.rules.check_warband SLUG…` loads the data files, and prints each list's ready-made team."""

import sys
from collections.abc import Iterator

from campaigns.rules import founding, ready_made_teams
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.schema import Warband


def ready_made_team_report(warband: Warband) -> Iterator[str]:
    rules = shipped_rules()
    team = founding.review_plan(
        rules, ready_made_teams.ready_made_plan(rules, founding.TeamPlan("", "", "", (), warband.slug), [], min)
    )
    yield f"{warband.name}: {team.size} warriors, rated {team.rating}, with {team.gold_left} gc left"
    for _, recruits in team.squads:
        yield f"  {len(recruits)} × {recruits[0].sheet.unit.name}, {recruits[0].cost} gc: {recruits[0].gear_text}"
    yield f"  Hires: {', '.join(rules.hired_swords_for(warband)) or 'nobody'}"
    yield from (f"  ILLEGAL: {fault}" for fault in team.problems + team.breaches)


if __name__ == "__main__":
    for slug in sys.argv[1:]:
        found = [each for each in shipped_rules().warbands.values() if slug in (each.slug, each.list_slug)]
        if not found:
            sys.exit(f"There is no list called {slug!r}.")
        sys.stdout.writelines(f"{line}\n" for each in found for line in ready_made_team_report(each))
