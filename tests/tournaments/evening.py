"""A GM and some players, who do things through the real services."""

from campaigns.gateway import Actor
from campaigns.models import Game
from pitfighter.tournaments.models import Bout, Contender
from pitfighter.tournaments.services import bouts, entries, rounds
from pitfighter.tournaments.state import TournamentState
from tests.factories import CampaignFactory, MemberFactory, organiser_of
from tests.snapshots import snapshotted
from tests.table import fresh
from tests.tournaments.characters import ADA


def in_order(sides):
    """Draws the fighters in the order of their entry, and rolls 1 on every NPC's hit die."""
    return 1


@snapshotted
def new_tournament(name, places):
    username = f"gm-{name}".replace(" ", "-")
    campaign = CampaignFactory(name=name, game=Game.FIFTH, your_name="Gwen", user__username=username)
    entries.open_tournament(Actor(organiser_of(campaign)), name="Winter Cup", places=places)
    return campaign


class Evening:
    def __init__(self, places=8, name="The Cellar"):
        self.campaign = new_tournament(name, places)
        self.gm = organiser_of(self.campaign)
        self.tournament = self.campaign.tournaments.get()

    def as_gm(self):
        return Actor(self.gm)

    def by(self, contender):
        return Actor(contender.player or self.gm)

    def player(self, name):
        return MemberFactory(campaign=self.campaign, name=name, user__username=name.lower())

    @snapshotted
    def character(self, name, build=ADA):
        entries.enter_character(
            Actor(self.player(f"{name}s-player")), tournament=self.tournament, name=name, build=build
        )
        return Contender.objects.get(name=name)

    @snapshotted
    def npc(self, name, build=ADA):
        entries.add_npc(self.as_gm(), tournament=self.tournament, name=name, about="Grim.", build=build)
        return Contender.objects.get(name=name)

    @snapshotted
    def begin(self):
        entries.close_entries(self.as_gm(), tournament=self.tournament)

    @property
    def state(self):
        return TournamentState(fresh(self.tournament))

    @property
    def next_round(self):
        return fresh(self.tournament).round + 1

    def act_for(self, verb, contender, **terms):
        return verb(self.by(contender), contender=contender, **terms)

    @snapshotted
    def draw(self, quitting=()):
        self.draw_with(in_order, quitting)

    def draw_with(self, throw, quitting=()):
        for contender in self.state.undecided_contenders:
            self.act_for(rounds.stay_or_quit, contender, stay=contender not in quitting)
        rounds.draw_round(self.as_gm(), tournament=self.tournament, throw=throw)

    def bout_of(self, contender):
        return Bout.objects.get(pk=self.state.contender_state(contender).bouts[-1].pk)

    @snapshotted
    def answer(self, contender, *replies):
        for reply in replies:
            bout, reply = self.bout_of(contender), [reply] if isinstance(reply, int) else reply
            bouts.answer(self.by(contender), bout=bout, side=bout.contenders.index(contender), reply=reply)

    def roll(self, contender, *faces, **options):
        """The app rolls, and these come up."""
        bout, dice = self.bout_of(contender), iter(faces)
        side = bout.contenders.index(contender)
        bouts.roll(self.by(contender), bout=bout, side=side, throw=lambda _: next(dice), **options)

    @snapshotted
    def adjust(self, contender, what, amount):
        bout = self.bout_of(contender)
        side = bout.contenders.index(contender)
        bouts.adjust_in_bout(self.as_gm(), bout=bout, side=side, what=what, amount=amount, note="A class feature")

    def replay_of(self, contender):
        return self.bout_of(contender).replay()

    def hp_in_bout_of(self, contender):
        return [fighter.hp for fighter in self.replay_of(contender).state.fighters]

    @snapshotted
    def win(self, contender, hp=None):
        bout = self.bout_of(contender)
        hp = hp or contender.build.full_hp
        bouts.record_paper_result(self.as_gm(), bout=bout, side=bout.contenders.index(contender), hp=hp)

    def take_back(self, bout, by=None):
        bouts.take_back(by or self.as_gm(), bout=bout)
