import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.scenarios import ONE_ON_ONE, RolledScenario
from campaigns.rules.simulation.estimates import estimate
from campaigns.rules.simulation.matchup import Matchup, MatchupTeam
from pitfighter.hosting.roster_file import read_roster_file

USUAL_FIGHTS, MOST_FIGHTS = 2000, 1_000_000


class Command(BaseCommand):
    help = "Plays many fights between the teams of some roster files, prints who won as JSON, and stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
        parser.add_argument("--fights", type=int, default=USUAL_FIGHTS, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="N")

    def handle(self, *args: Any, files: list[Path], fights: int, seed: int, **options: Any) -> None:
        if not 1 <= fights <= MOST_FIGHTS:
            raise CommandError(f"--fights is from 1 to {MOST_FIGHTS:,}, not {fights:,}.")
        rules = shipped_rules()
        book = CombatBook(rules)
        teams = [self._team(f"team{seat}", file, book) for seat, file in enumerate(files, 1)]
        scenario = RolledScenario(rules.scenario(ONE_ON_ONE), rules.house.fighters)
        try:
            result = estimate(Matchup(book, teams, scenario=scenario), fights, seed)
        except Refusal as refusal:
            raise CommandError(f"{refusal} Give a file for each.") from None
        printed = {
            "fights": result.fights,
            "chances": list(result.chances.values()),
            "draws": result.draws,
            "not_applied": [f"{each.name}: {each.text}".removesuffix(": ") for each in result.not_applied],
        }
        self.stdout.write(json.dumps(printed, indent=2))

    def _team(self, slug: str, file: Path, book: CombatBook) -> MatchupTeam:
        try:
            return MatchupTeam.from_import(slug, read_roster_file(file, self.stderr.write), book)
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
