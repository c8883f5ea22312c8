"""The manual's examples load."""

import json
import re
from pathlib import Path

from campaigns.rules import founding, ready_made_teams
from campaigns.rules.edits import edited_rules
from tests.campaigns.rules.data_folders import rules_with
from tests.factories import plan

DOCS = Path(__file__).parents[3] / "docs"


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)[1]


def test_a_warband_is_added_by_one_data_file(tmp_path):
    rules = rules_with(tmp_path, {"warbands/river-rats.toml": example("warbands.md", "toml")})
    team = founding.review_plan(rules, ready_made_teams.ready_made_plan(rules, plan("", warband="river-rats"), [], min))
    # A Skipper with a sword at this list's price.
    assert team.problems == []
    assert team.breaches == []
    assert ("sword", 8) in [(piece.item.slug, piece.paid) for piece in team.squads[0][1][0].pieces]


def test_the_rules_file():
    assert (
        edited_rules(json.loads(example("house-rules.md", "json"))["rules"]).items["gromril-meat-hook_own"].price == 16
    )
