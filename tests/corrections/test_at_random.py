"""A league is played with real dice, and corrected at random. Its books must balance after every step."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from campaigns.models import Entrant, MatchKind
from campaigns.roster import load_rosters, roster_as_of
from campaigns.rules.refusal import Refusal
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.corrections.services import amend, undo
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services.phases import entrants_of
from pitfighter.sample.league import WARBANDS, HowFought, SampleLeague
from tests.factories import UserFactory
from tests.made_up_results import made_up_result


class CorrectedLeague(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 10**6))
    def found(self, seed):
        self.savepoint, self.chance = transaction.savepoint(), random.Random(seed)
        self.league = league = SampleLeague(UserFactory(username="organiser"), 0, self.chance)
        self.campaign = league.campaign
        for number in range(3):
            league.found_team(league.seat_player(number, None), self.chance.randrange(len(WARBANDS) + 11))
        league.play_match(MatchKind.PIT, HowFought.AT_THE_TABLE)

    def teardown(self):
        if hasattr(self, "savepoint"):
            transaction.savepoint_rollback(self.savepoint)

    @property
    def organiser(self):
        return self.league.actor(self.league.organiser)

    def any_match(self):
        return self.chance.choice(list(self.campaign.matches.filter(phase__in=("settled", "void"))))

    def totals(self):
        teams = list(self.campaign.teams.with_gold())
        rosters = load_rosters(teams, self.campaign.rules).values()
        return [team.gold for team in teams], [card.sheet.xp for roster in rosters for card in roster.all_cards]

    def amend(self, match, result, dice=None):
        match.refresh_from_db()
        amend.amend_match(self.organiser, match=match, result=result, dice=dice or {}, reason="At random")

    @rule(kind=st.sampled_from([MatchKind.PIT, MatchKind.PIT, MatchKind.STREET]))
    def bet_and_play(self, kind):
        for entrant in Entrant.objects.owing_injuries():
            self.league.roll_all_dice(entrant, self.league.organiser)
        self.league.play_match(kind, self.chance.choice([HowFought.BY_THE_APP, HowFought.AT_THE_TABLE]))

    @rule()
    def amend_a_match(self):
        match = self.any_match()
        dice = {each.slug: self.chance.randint(1, 6) for each in entrants_of(match) if each.winnings_die}
        with suppress(Refusal):
            self.amend(match, made_up_result(match, self.chance), dice)

    @rule()
    def amend_a_match_and_amend_it_back(self):
        match, before = self.any_match(), self.totals()
        was = ReportedResult.from_match(match, entrants_of(match), list(match.fighters.all()), list(match.blows.all()))
        if match.phase == "settled":
            try:
                self.amend(match, replace(made_up_result(match, self.chance), infected=was.infected))
            except Refusal:
                return
            self.amend(match, was)
            assert self.totals() == before

    @rule()
    def void_a_match(self):
        with suppress(Refusal):
            amend.void_match(self.organiser, match=self.any_match(), reason="At random")

    @rule()
    def undo_something(self):
        actions = list(undo.annotate_undoable(self.campaign.actions.all()).filter(undoable=True))
        for earlier in self.chance.sample(actions, min(2, len(actions))):
            for deed in undo.undoables_in(earlier)[:1]:
                with suppress(Refusal):
                    undo.undo(self.organiser, earlier=earlier, task=deed.task, reason="At random")

    @invariant()
    def the_books_balance_and_every_rating_agrees(self):
        assert list(audit_mismatches(self.campaign)) == []
        teams, rules, now = list(self.campaign.teams.with_rating()), self.campaign.rules, self.campaign.actions.last()
        for team, roster in zip(teams, load_rosters(teams, rules).values(), strict=True):
            assert team.rating == roster.rating == roster_as_of(team, rules, now.pk).rating
            assert sum(sheet.is_leader for sheet in roster.sheets) <= 1


@pytest.mark.django_db
@pytest.mark.parametrize(("leagues", "steps"), [(2, 12), pytest.param(12, 25, marks=pytest.mark.long)])
def test_the_books_balance_after_every_step(leagues, steps):
    how = settings(
        max_examples=leagues,
        stateful_step_count=steps,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(CorrectedLeague, settings=how)
