"""Test data. Anything with a seat, gold or a career is made by the real service, so it has its log and its books."""

import factory

from campaigns.gateway import Actor
from campaigns.models import Campaign, Game, Match, Member, Team
from campaigns.rules.arena import Arena
from campaigns.rules.founding import Recruit, Squad, TeamPlan
from campaigns.services import people, teams
from pitfighter.accounts.models import User
from pitfighter.matches.services import proposals

PASSWORD = "sand and iron"


def hero(name, unit="pit-veteran", style="", items=(), **more):
    return Squad(unit, (Recruit(name, style, tuple(items), **more),))


def king(name, style="", items=()):
    return hero(name, "pit-king", style, items)


def group(name, *members, unit="pit-fighter", style="", items=()):
    return Squad(unit, tuple(Recruit(member, style, tuple(items)) for member in members), name)


def plan(name, *squads, warband="pit-fighters"):
    return TeamPlan(name, "crimson", "skull", squads, warband)


def trio(prefix):
    """80 + 35 + 35 = 150 gc, leaving 350. Rated 25 + 13 + 5 = 43."""
    return king(f"{prefix} King"), hero(f"{prefix} Vet"), group(f"{prefix} Lads", f"{prefix} Lad")


def organiser_of(campaign):
    return campaign.members.filter(is_organiser=True).earliest("pk")


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    password = PASSWORD

    @classmethod
    def _create(cls, model_class, **fields):
        return model_class.objects.create_user(**fields)


class CampaignFactory(factory.Factory):
    """With one member, its organiser."""

    class Meta:
        model = Campaign

    name = factory.Sequence("Campaign {}".format)
    game = Game.MORDHEIM
    user = factory.SubFactory(UserFactory)
    your_name = "Olga"

    @classmethod
    def _create(cls, model_class, **fields):
        return people.start_campaign(**fields).campaign


class MemberFactory(factory.Factory):
    """A player who has followed the invite link. Their username is their name."""

    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Player{}".format)
    user = factory.SubFactory(UserFactory, username=factory.SelfAttribute("..name"))

    @classmethod
    def _create(cls, model_class, campaign, **fields):
        return people.join(campaign=campaign, token=campaign.invite_token, **fields)


class TeamFactory(factory.Factory):
    """Founded by the organiser for its owner, who by default is a new player with the team's name."""

    class Meta:
        model = Team

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Team{}".format)
    owner = factory.SubFactory(
        MemberFactory, campaign=factory.SelfAttribute("..campaign"), name=factory.SelfAttribute("..name")
    )
    warband = "pit-fighters"
    squads = factory.LazyAttribute(lambda team: trio(team.name))

    @classmethod
    def _create(cls, model_class, campaign, name, owner, warband, squads):
        organiser = Actor(organiser_of(campaign))
        return teams.found_team(organiser, owner=owner, plan=plan(name, *squads, warband=warband)).team


class MatchFactory(factory.Factory):
    """Proposed by the first team's owner, and accepted by the others. Table takes it on from there."""

    class Meta:
        model = Match

    teams = factory.LazyFunction(lambda: TeamFactory.create_batch(2, campaign=CampaignFactory()))
    arena = factory.LazyFunction(Arena)

    @classmethod
    def _create(cls, model_class, teams, **options):
        match = proposals.propose_match(Actor(teams[0].owner), teams=list(teams), **options).match
        for entrant in match.entrants.filter(accepted=False):
            proposals.accept_match(Actor(entrant.team.owner), entrant=entrant)
        return match
