"""A campaign on a club night: one match has its book open, and a team that is not in it can shop."""

from functools import partial
from random import Random

from django.urls import reverse

from campaigns.gateway import Actor
from campaigns.models import Campaign, Match, Member, Team
from campaigns.rules.arena import Arena
from campaigns.rules.obstacles import scatter_obstacles
from pitfighter.accounts.models import User
from pitfighter.corrections.services import adjust
from pitfighter.matches.services import dice, line_ups, proposals, starting

LISTS = "standings charts honours graveyard bettors wagers campaign_log fixtures people propose"


class Scene:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.organiser = campaign, campaign.members.order_by("pk")[0]
        teams = list(campaign.teams.active().select_related("owner").order_by("pk")[:6])
        self.team, rivals, self.bettor, self.others = teams[0], teams[1:3], teams[3], teams[4:]
        # A copied league's seats are all guests.
        if self.team.owner.is_guest:
            self.team.owner.user = User.objects.create(username=f"owner{campaign.pk}")
            Member.objects.filter(pk=self.team.owner_id).update(user=self.team.owner.user)
        for team in teams:
            self.give_gold(team, 2000)
        self.report = list(campaign.matches.order_by("number")[:50])[-1]
        self.match = self.open_book(rivals)
        self.backs = self.match.entrants.all()[0]

    @property
    def actor(self) -> Actor:
        return Actor(self.organiser)

    def give_gold(self, team: Team, amount: int) -> None:
        """As a correction, it puts every cached page out of date."""
        adjust.adjust_gold(self.actor, team=team, amount=amount, reason="To play with")

    def open_book(self, teams: list[Team]) -> Match:
        arena = scatter_obstacles(Arena(), "deadly", partial(Random(0).randint, 1))
        match = proposals.propose_match(self.actor, teams=teams, arena=arena).match
        assert match
        for entrant in match.entrants.filter(accepted=False):
            proposals.accept_match(self.actor, entrant=entrant)
        dice.roll(self.actor, everyone=True, subject=match, task=dice.sequence_of(match).next_question().task.key)
        starting.post_odds(self.actor, match=match)
        return match

    def begin_fight(self, match: Match) -> Match:
        """An ordinary one, with as many a side as may go."""
        starting.close_book(self.actor, match=match, cover=True)
        while pending := dice.sequence_of(match := Match.objects.get(pk=match.pk)).next_question():
            dice.roll(self.actor, subject=match, task=pending.task.key, throw=lambda sides: min(4, sides))
        for entrant in match.entrants.all():
            fighters = line_ups.eligible_fighters(match, entrant, list(entrant.fighters.all()))[: match.line_up_limit]
            line_ups.pick_line_up(self.actor, entrant=entrant, fighters=fighters)
        return match

    @property
    def pages(self) -> dict[str, str]:
        campaign, team = self.campaign.slug, self.team.slug
        return {
            "Roster page": self.team.get_absolute_url(),
            "Campaign page": self.campaign.get_absolute_url(),
            "Match history": reverse("history", args=[campaign]),
            "Match page, book open": self.match.get_absolute_url(),
            "Match page, finished": self.report.get_absolute_url(),
            **{route: reverse(route, args=[campaign]) for route in LISTS.split()},
            **{route: reverse(route, args=[team]) for route in ("ledger", "hire", "armoury")},
            "home": "/",
        }
