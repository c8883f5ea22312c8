"""The sample league's stories, epitaphs and accounts. They use no dice, so they change no result."""

from itertools import cycle

from campaigns.models import Member, Outcome, Phase, PostKind, Warrior
from campaigns.models.post import PostSubject
from campaigns.roster import load_rosters
from campaigns.rules.career import DEATHS
from campaigns.services import posts
from pitfighter.matches.services.phases import entrants_of
from pitfighter.sample import texts
from pitfighter.sample.league import SampleLeague


class SampleWriters:
    def __init__(self, league: SampleLeague) -> None:
        self.league = league
        self.comments = cycle(texts.ON_A_REPORT)
        self.accounts = {Outcome.WON: cycle(texts.WINNERS_ACCOUNTS), Outcome.LOST: cycle(texts.LOSERS_ACCOUNTS)}

    def write(self, author: Member, kind: PostKind, subject: PostSubject, text: str) -> None:
        posts.write_post(self.league.actor(author), kind=kind, subject=subject, text=text, is_public=True)

    def write_stories_and_house_rules(self) -> None:
        league = self.league
        self.write(league.organiser, PostKind.HOUSE_RULES, league.campaign, texts.HOUSE_RULES)
        rosters = load_rosters(league.teams[: len(texts.TEAM_STORIES)], league.campaign.rules).values()
        for roster, of_team, of_leader in zip(rosters, texts.TEAM_STORIES, texts.WARRIOR_STORIES, strict=False):
            team, leader = roster.team, roster.cards[0].warrior
            self.write(team.owner, PostKind.STORY, team, of_team.format(team=team, leader=leader))
            self.write(team.owner, PostKind.STORY, leader, of_leader.format(name=leader))

    def write_epitaphs(self) -> None:
        """For those who have died lately, as many as there are different things to say."""
        dead = Warrior.objects.filter(team__campaign=self.league.campaign, fate__in=DEATHS)
        latest = dead.filter(team__owner__is_house=False).select_related("team__owner").order_by("-left_in", "pk")
        for warrior, epitaph in zip(latest[: len(texts.EPITAPHS)], texts.EPITAPHS, strict=False):
            self.write(warrior.team.owner, PostKind.EPITAPH, warrior, epitaph)

    def write_up_the_last_match(self) -> None:
        match = self.league.campaign.matches.latest("number")
        entrants = entrants_of(match)
        winner = next((each for each in entrants if each.outcome == Outcome.WON), None)
        if match.phase != Phase.SETTLED or winner is None:
            return
        loser = next(each for each in entrants if each != winner)
        for ours, theirs, outcome in ((winner, loser, Outcome.WON), (loser, winner, Outcome.LOST)):
            if not (author := ours.team.owner).is_house:
                self.write(author, PostKind.ACCOUNT, match, next(self.accounts[outcome]).format(rival=theirs))
        if watching := [team for team in self.league.teams if all(each.team != team for each in entrants)]:
            self.write(watching[0].owner, PostKind.COMMENT, match, next(self.comments).format(winner=winner))
