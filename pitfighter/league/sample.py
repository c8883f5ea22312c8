"""The sample league: invented players taking their turns through the same services as real ones."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.gateway import Actor
from campaigns.models import Campaign, Entrant, Fighter, Match, Member, Phase, Role, Team
from campaigns.models.team import COLOURS, EMBLEMS
from campaigns.roster import load_roster
from campaigns.rules import arena, founding, trading
from campaigns.rules.dice import Choice
from campaigns.rules.founding import Plan
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring, ledger, people, teams
from pitfighter.accounts.models import User
from pitfighter.sequence import after, dice, line_ups, prematch, result
from pitfighter.sequence.after import AfterTheFight
from pitfighter.sequence.before import BeforeTheFight
from pitfighter.sequence.parties import entrants_of
from pitfighter.sequence.procedures import Procession
from wagers import services as wagers
from wagers.book import Book, Duty

TEAMS, MATCHES, SEED = 6, 20, 14
BETWEEN_MATCHES = timedelta(days=3)


def build(organiser: User, players: Sequence[User | None], *, matches: int = MATCHES, seed: int = SEED) -> Campaign:
    """Each player gets a team. One who is None sits as a guest."""
    league = League(organiser, matches, random.Random(seed))
    with transaction.atomic():
        for number, user in enumerate(players):
            league.found(league.seat(number, user), number)
        people.add_guest(league.by(league.organiser), name="Visitor")
    for _ in range(matches):
        # A transaction for each match is far quicker than one for each tap, and still lets other players in.
        with transaction.atomic():
            league.play()
    league.open_book(everyone_stakes=False)
    return league.campaign


class League:
    def __init__(self, organiser: User, matches: int, chance: random.Random) -> None:
        self.chance = chance
        self.now = timezone.now() - BETWEEN_MATCHES * matches
        self.organiser = people.start_campaign(
            user=organiser, name="The Sump Street Pits", your_name="Organiser", is_sample=True, at=self.now
        )
        self.campaign = self.organiser.campaign
        self.teams: list[Team] = []

    def by(self, member: Member) -> Actor:
        return Actor(self.organiser if member.is_guest else member, at=self.now)

    def seat(self, number: int, user: User | None) -> Member:
        name = f"Player {number + 1}"
        if user:
            return people.join(
                campaign=self.campaign, token=self.campaign.invite_token, user=user, name=name, at=self.now
            )
        people.add_guest(self.by(self.organiser), name=name)
        return self.campaign.members.get(name=name)

    def found(self, owner: Member, number: int) -> None:
        plan = Plan("", COLOURS[number % len(COLOURS)], EMBLEMS[(number + number // len(EMBLEMS)) % len(EMBLEMS)])
        warband = self.campaign.rules.warbands[plan.warband]
        plan = founding.ready_made(warband, plan, [team.name for team in self.teams], self.chance.choice)
        if number % 3 == 1:
            plan = founding.with_squad(
                warband, replace(plan, squads=plan.squads[:-1]), "troll-slayer", [""], self.chance.choice
            )
        team = teams.found_team(self.by(owner), owner=owner, plan=plan).team
        assert team
        self.teams.append(team)

    def play(self) -> None:
        match = self.open_book(everyone_stakes=True)
        first = entrants_of(match)[0].team.owner
        prematch.close_book(self.by(first), match=match)
        match.refresh_from_db()
        self.roll_through(BeforeTheFight(match), first)
        match.refresh_from_db()
        if match.phase != Phase.ABANDONED:
            self.fight(match)
            for entrant in entrants_of(match):
                self.recover(entrant)
        self.now += BETWEEN_MATCHES

    def open_book(self, *, everyone_stakes: bool) -> Match:
        size = min(len(self.teams), self.chance.choice([2, 2, 2, 3, 3, 4]))
        # Whoever has waited longest fights next, against anyone.
        fighting = [self.teams[0], *self.chance.sample(self.teams[1:], size - 1)]
        self.teams.sort(key=fighting.__contains__)
        for team in fighting:
            self.make_fit(team)
        first = fighting[0].owner
        layout = arena.build(shape=self.chance.choice(arena.SHAPES), length=30, width=20, gate_width=2)
        match = prematch.propose_match(self.by(first), teams=fighting, arena=layout).match
        assert match
        for entrant in entrants_of(match):
            if not entrant.accepted:
                prematch.accept(self.by(entrant.team.owner), entrant=entrant)
        self.roll_through(BeforeTheFight(match), first)
        prematch.post_odds(self.by(first), match=match)
        entrants = entrants_of(match)
        for entrant in entrants if everyone_stakes else entrants[:1]:
            self.stake(match, entrant)
        watching = [team for team in self.teams if team not in fighting]
        for team in self.chance.sample(watching, min(len(watching), 2)):
            if stake := min(ledger.balance(team), self.chance.choice([5, 10, 15, 25])):
                wagers.place_wager(
                    self.by(team.owner), match=match, purse=team, backs=self.chance.choice(entrants), stake=stake
                )
        return match

    def make_fit(self, team: Team) -> None:
        if not load_roster(team, self.campaign.rules).fit:
            teams.adjust_gold(self.by(self.organiser), team=team, amount=50, reason="To get back on their feet")
            hiring.hire(self.by(team.owner), team=team, unit="pit-fighter", pick=self.chance.choice)

    def stake(self, match: Match, entrant: Entrant) -> None:
        owner = entrant.team.owner
        while (book := Book(match)).duty(own := book.entrants[book.entrants.index(entrant)]) == Duty.MUST_SELL:
            wagers.forced_sale(self.by(owner), match=match, gear=book.saleable(own)[0])
        if book.duty(own) == Duty.CAN_PAY:
            stake = min(own.gold, self.chance.choice([5, 5, 10, 15, 20]))
            wagers.place_wager(self.by(owner), match=match, purse=entrant.team, backs=entrant, stake=stake)

    def roll_through(self, procession: Procession, member: Member, task: str = "") -> None:
        of = procession.entrant or procession.match
        while turn := procession.turn(task):
            asked = {"of": of, "progress": procession.progress, "task": turn.task.key}
            if isinstance(turn.question, Choice):
                options = turn.question.options
                option = options[0] if turn.for_witness else self.chance.choice(options)
                dice.answer(self.by(self.organiser if turn.for_witness else member), reply=option.value, **asked)  # type: ignore[arg-type]
            else:
                dice.roll(self.by(member), everyone=True, throw=lambda sides: self.chance.randint(1, sides), **asked)  # type: ignore[arg-type]
            of.refresh_from_db()
            procession = AfterTheFight(of) if isinstance(of, Entrant) else BeforeTheFight(of)

    def fight(self, match: Match) -> None:
        entrants = entrants_of(match)
        fielded = [entrant for entrant in entrants if not entrant.has_nobody]
        for entrant in fielded:
            choices = line_ups.candidates(match, entrant, list(entrant.fighters.all()))
            line_ups.pick_line_up(self.by(entrant.team.owner), entrant=entrant, fighters=choices[: match.line_up_limit])
        match.refresh_from_db()
        account = self.invent_account(fielded, list(match.fighters.filter(role=Role.PICKED)))
        recorder = self.by(entrants[0].team.owner)
        result.record_result(recorder, match=match, version=match.result_version, account=account)
        for entrant in match.entrants.filter(confirmed=False):
            result.confirm_result(self.by(entrant.team.owner), entrant=entrant, version=match.result_version + 1)

    def invent_account(self, fielded: list[Entrant], fighters: list[Fighter]) -> result.Account:
        winner = self.chance.choices(fielded, weights=[entrant.rating or 1 for entrant in fielded])[0]
        last_standing = next(fighter for fighter in fighters if fighter.entrant_id == winner.pk)
        wounds, out = {}, {}
        for victim in fighters:
            foes = [fighter for fighter in fighters if fighter.entrant_id != victim.entrant_id]
            danger = 0.8 if victim.monster else 0.15 if victim.entrant_id == winner.pk else 0.35
            if foes and victim != last_standing and self.chance.random() < danger:
                striker = self.chance.choice(foes)
                wounds[striker.slug, victim.slug] = 3 if victim.monster else 1
                out[victim.slug] = striker.slug
        drawn = len(fielded) > 1 and self.chance.random() < 0.08
        return result.Account(None if drawn else winner.slug, wounds, out)

    def recover(self, entrant: Entrant) -> None:
        team = entrant.team
        self.roll_through(AfterTheFight(entrant), team.owner)
        for captive in team.captives.all():
            hiring.release(self.by(team.owner), team=team, warrior=captive)
        # Like any player, these sometimes ask for more than the rules allow.
        with suppress(Refusal):
            self.shop(entrant)
        after.finish(self.by(team.owner), entrant=entrant)

    def shop(self, entrant: Entrant) -> None:
        team, chance = entrant.team, self.chance
        roster = load_roster(team, self.campaign.rules)
        for card in roster.cards:
            offers = list(trading.offers_for(card.sheet, has_fought=True).values())
            if not card.bought_gear and ledger.balance(team) > 30:
                item = chance.choice(
                    [each.item for each in offers if each.item.category == "melee" and not each.rarity]
                )
                gear.buy(self.by(team.owner), team=team, item=item.slug, warrior=card.warrior)
        if ledger.balance(team) < 110:
            return
        if roster.groups and chance.random() < 0.5:
            self.roll_through(AfterTheFight(entrant), team.owner, "veterans")
            group, (first, *_) = min(roster.groups.items(), key=lambda each: each[1][0].sheet.xp)
            style = chance.choice(list(trading.styles_for(first.sheet)) or [""])
            hiring.reinforce(self.by(team.owner), team=team, group=group, style=style, pick=chance.choice)
        else:
            unit = (
                "ogre"
                if ledger.balance(team) > 260 and chance.random() < 0.5
                else chance.choice(["pit-fighter", "pursuer"])
            )
            styles = roster.warband.equipment[roster.warband.units[unit].equipment].styles
            count = 2 if unit != "ogre" and ledger.balance(team) > 200 else 1
            style = chance.choice(list(styles) or [""])
            hiring.hire(self.by(team.owner), team=team, unit=unit, count=count, style=style, pick=chance.choice)
