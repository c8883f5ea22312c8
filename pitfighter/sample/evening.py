"""A sample evening: invented characters, played through the same services as real ones."""

import random
from collections.abc import Sequence

from campaigns.gateway import Actor
from campaigns.models import Member
from campaigns.rules.dice import Choice
from pitfighter.accounts.models import User
from pitfighter.sample.players import add_player
from pitfighter.tournaments.models import Bout, Tournament
from pitfighter.tournaments.rules import lulls
from pitfighter.tournaments.rules.characters import CharacterStats
from pitfighter.tournaments.services import bouts, entries, rounds
from pitfighter.tournaments.state import ContenderState, TournamentState

NAME = "The Cellar Ring"
PLACES, LONGEST_BOUT = 7, 12
CHARACTERS = {
    "Brannoch": CharacterStats(
        calling="barbarian", hit_dice=(12,) * 5, scores=(17, 14, 16, 8, 10, 10), trained=("athletics",)
    ),
    "Sister Ilvane": CharacterStats(
        calling="monk", hit_dice=(8,) * 5, scores=(14, 17, 13, 10, 15, 8), trained=("insight",)
    ),
    "Tam Larkspur": CharacterStats(
        calling="bard", hit_dice=(8,) * 5, scores=(12, 15, 12, 10, 10, 18), trained=("charisma",)
    ),
}


def play_evening(gm: Member, players: Sequence[User | None], seed: int) -> None:
    """One tournament to its end, and another with its first round just drawn. A player who is None is a guest."""
    evening = SampleEvening(gm, random.Random(seed))
    seats = [add_player(Actor(gm), f"Player {n}", user) for n, user in enumerate(players[: len(CHARACTERS)], 1)]
    finished = evening.open_tournament("Founders' Night", seats)
    while finished.stage != Tournament.Stage.OVER:
        evening.draw_round(finished)
        for bout in TournamentState(finished).unfinished_bouts:
            evening.fight_bout(bout)
        finished.refresh_from_db()
    evening.draw_round(evening.open_tournament("The Rematch", seats))


class SampleEvening:
    def __init__(self, gm: Member, rng: random.Random) -> None:
        self.gm, self.rng = gm, rng

    def roll_die(self, sides: int) -> int:
        return self.rng.randint(1, sides)

    def open_tournament(self, name: str, seats: Sequence[Member]) -> Tournament:
        entries.open_tournament(Actor(self.gm), name=name, places=PLACES)
        tournament = self.gm.campaign.tournaments.get(name=name)
        for seat, (character, build) in zip(seats, CHARACTERS.items(), strict=False):
            entries.enter_character(Actor(seat), tournament=tournament, name=character, build=build)
        entries.add_shipped_npcs(Actor(self.gm), tournament=tournament, throw=self.roll_die)
        entries.close_entries(Actor(self.gm), tournament=tournament)
        tournament.refresh_from_db()
        return tournament

    def draw_round(self, tournament: Tournament) -> None:
        for standing in TournamentState(tournament).contender_states:
            if standing.is_deciding:
                self.rest_or_drink_and_decide(standing)
        rounds.draw_round(Actor(self.gm), tournament=tournament, throw=self.roll_die)
        tournament.refresh_from_db()

    def rest_or_drink_and_decide(self, standing: ContenderState) -> None:
        contender = standing.contender
        assert contender.player
        health = standing.condition.hp / contender.build.full_hp
        if health < 0.8:
            for sides in standing.unspent_hit_dice[:2]:
                rounds.rest(Actor(contender.player), contender=contender, sides=sides, throw=self.roll_die)
        elif standing.win_count:
            rounds.drink(Actor(contender.player), contender=contender)
        rounds.stay_or_quit(Actor(contender.player), contender=contender, stay=health > 0.3)

    def fight_bout(self, bout: Bout) -> None:
        if bout.is_between_npcs:
            bouts.fight_npc_bout(Actor(self.gm), bout=bout, throw=self.roll_die)
            return
        play = bout.replay()
        while not play.state.winner:
            side, question = next(iter(play.questions.items()))
            actor = Actor(bout.contenders[side].player or self.gm)
            if play.state.round > LONGEST_BOUT:
                weaker = min(play.state.fighters, key=lambda each: each.hp)
                bouts.concede(Actor(self.gm), bout=bout, side=1 if weaker.side else 0)
            elif isinstance(question, Choice):
                lull = self.rng.choice([lulls.CROWD, lulls.CIRCLE, lulls.SIZE_UP, lulls.RUSH, lulls.RUSH])
                choice = lull if play.is_choosing_in_secret else question.options[question.name == "use-d4"].value
                bouts.answer(actor, bout=bout, side=side, reply=choice)
            else:
                bouts.roll(actor, bout=bout, side=side, throw=self.roll_die)
            for step in bout.moves.latest("pk").as_steps:
                play.apply_step(step)
