"""A site with a match at every stage and a tournament in mid-bout, in which every free text is hostile."""

from dataclasses import asdict
from datetime import timedelta
from functools import partial
from random import Random

from django.urls import reverse
from django.utils import timezone

from campaigns.forms.founding import plan_after_button
from campaigns.gateway import Actor
from campaigns.models import Campaign, Draft, Entrant, PostKind, Step
from campaigns.rules.arena import Arena
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.founding import TeamPlan
from campaigns.rules.obstacles import scatter_obstacles
from campaigns.services import challenges, fixtures, gear, people, posts, teams
from pitfighter.accounts import links
from pitfighter.corrections.services import adjust
from pitfighter.jobs.models import Job
from pitfighter.league.services import archiving, public_links, seasons
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.referee import make_call
from pitfighter.matches.services import app_fights, arenas, captives, house_teams, proposals, results, starting
from pitfighter.notifications.chats.services import connect_chat
from pitfighter.tournaments.services import bouts, entries, rounds
from tests import app_matches
from tests.campaigns.warbands.lists import lose
from tests.factories import UserFactory, group, hero, king
from tests.photos import add_photo
from tests.table import Table, fresh, sequence, warrior
from tests.tournaments.characters import ADA
from tests.tournaments.evening import Evening
from tests.transfers.rosters import import_roster, read
from wagers.fixture_services import place_fixture_wager

MARKUP = "=1+1\"'></textarea><x-bad>{{7*7}}"


def text(word):
    return f"{MARKUP}{word}".ljust(58, "W")


class World:
    """`pages` holds each route's addresses. Whatever has an owner there belongs to `owner`."""

    def __init__(self):
        self.table = table = Table("Sump")
        people.edit_campaign(table.as_organiser(), name=text("c"), time_zone="UTC")
        self.owner, self.opponent, self.spectator = seats = [table.player(name) for name in ("own", "opp", "spec")]
        for seat in seats:
            people.rename_seat(Actor(seat), seat=seat, name=text(seat.name))
        self.organiser, self.outsider = table.organiser, Table("Elsewhere").organiser
        self.pages, self.teams = {}, 0
        self.league()
        self.tournament()
        self.archive()
        self.site()

    def add(self, routes, *args, query=""):
        for route in routes.split():
            self.pages.setdefault(route, []).append(reverse(route, args=[getattr(a, "slug", a) for a in args]) + query)

    def team(self, owner, **options):
        self.teams += 1
        n = self.teams
        squads = king(text(f"K{n}"), "orc"), hero(f"V{n}"), group(text(f"G{n}"), f"L{n}")
        return self.table.team(text(f"T{n}"), *squads, owner=owner, **options)

    def pair(self, **options):
        return self.team(self.owner, **options), self.team(self.opponent)

    def magic(self):
        """A fight with a spell in play, whose caster can cast again, and with dice that fall due as his turn begins."""
        table, (ours, theirs) = self.table, self.pair()
        spell = "necromancy:death-vision"
        table.add_to_career(f"V{self.teams - 1}", Effect(EffectKind.SPELL, slug=spell))
        table.add_to_career(text(f"K{self.teams - 1}"), Effect(EffectKind.CONDITION, slug="stupidity"))
        fight = table.start_fight(ours, theirs)
        caster = fight.fighters.get(name=f"V{self.teams - 1}").slug
        cast = make_call(table.by(ours), match=fight, details=CallDetails("cast", caster, thing=f"spells:{spell}"))
        table.answer(fight.calls.get(action=cast), (6, 6), by=ours)
        tracker.start_turn(table.by(ours), match=fight, side=table.entrant(fight, ours).slug)
        self.add("cast", fight, query=f"?who={caster}")
        self.add("tracker", fight)

    def league(self):
        table, olga = self.table, self.table.as_organiser
        table.edit_rules({"goods": {"hook_own": {"name": text("i"), "note": MARKUP, "category": "melee", "price": 1}}})
        people.add_guest(olga(), name=text("guest"))
        people.offer_seat(olga(), seat=table.campaign.members.last(), on=True)
        ours, theirs = self.pair()
        watcher = self.team(self.spectator)
        first = table.start_fight(ours, theirs)
        winner, loser = table.settle(first, ours, out={"V2": text("K1"), text("K2"): text("K1")})
        table.answer(loser, 3, (1, 1), (6, 1))
        table.finish(winner, loser)
        arenas.save_venue(table.by(ours), match=first, name=text("venue"))
        seasons.close_season(olga())
        second = table.play(ours, watcher)
        table.amend(second, ours, wounds=[(text("K1"), "V3")])
        table.roll_harmlessly(ours)
        adjust.adjust_gold(olga(), team=ours, amount=500, reason=MARKUP * 6)
        adjust.teach_skill(olga(), warrior=warrior("V1"), skill="dodge", reason=MARKUP)
        gear.buy(table.by(ours), team=ours, item="sword", warrior=warrior("V1"))
        bought = gear.buy(table.by(ours), team=ours, item="axe")
        fixtures.schedule_match(olga(), teams=[ours, theirs], at=timezone.now())
        self.add("fixture", table.campaign.fixtures.last())
        fixtures.schedule_match(olga(), teams=[theirs, watcher], at=timezone.now())
        self.add("fixture", watched := table.campaign.fixtures.last())
        place_fixture_wager(table.by(ours), fixture=watched, purse=ours, backs=theirs, stake=5)
        fixtures.schedule_match(olga(), teams=[ours, theirs], at=timezone.now() + timedelta(days=3), by_app=True)
        self.add("fixture", table.campaign.fixtures.last())
        for challenger, challenged in ((ours, watcher), (theirs, ours)):
            at = timezone.now() + timedelta(days=7)
            challenges.send_challenge(table.by(challenger), challenger=challenger, challenged=challenged, at=at)
        public_links.set_public_link(olga(), on=True)
        public_links.set_tv_link(olga(), on=True)
        pending = teams.add_gang(
            Actor(self.owner), owner=self.owner, name=text("gang"), purse=9, colour="ash", emblem="key"
        )
        quoted = MARKUP.replace('"', '""')
        imported = import_roster(
            table, read(f'Warband,"{quoted}"\nName,Type,Gear,Skills\nA' + f',"{quoted}"' * 3), "In"
        )
        campaign = self.campaign = fresh(table.campaign)

        self.add("campaign history fixtures campaign_log standings charts honours graveyard bettors wagers", campaign)
        self.add("people settings propose found gang import_team house_rules own_content campaign_rules", campaign)
        self.add("events download_rules export_campaign history_csv standings_csv wagers_csv calendar", campaign)
        self.add("campaign_rules_section", campaign, "prices")
        self.add("campaign_warband", campaign, "undead")
        self.add("edit_entry", campaign, "item", query="?entry=hook_own")
        self.add("undo", campaign, bought.key)
        self.add("remove_member", self.spectator)
        self.add("team ledger manage hire armoury print between_matches roster_text export_team correct_team", ours)
        self.add("armoury", ours, query=f"?for={warrior('V1').slug}")
        self.add("past_roster", ours, query="?match=2")
        self.add("offline_roster", ours)
        self.add("team", pending.team)
        self.add("team print roster_text", imported)
        self.add("warrior correct_warrior", warrior("V1"))
        self.add("match log amend void report_text tv", second)
        self.add("public public_results public_calendar", campaign.public_token)
        self.add("digest review", campaign)
        self.add("review", campaign, query="?season=1")
        self.add("public_charts public_honours public_graveyard public_fixtures", campaign.public_token)
        self.add("public_digest public_review", campaign.public_token)
        self.add("campaign_tv", campaign.tv_token)
        self.add("public_match", campaign.public_token, first)
        self.add("public_team", campaign.public_token, ours)
        for route, subjects in {
            "warrior_photo": (warrior("V1"), warrior("L1")),
            "team_photo": (ours, pending.team),
            "match_photos": (first, second),
        }.items():
            photo = add_photo(self.owner, subjects[0], is_public=True)
            for subject in subjects:
                self.add(route, subject)
        self.add("photo", photo, "small")
        self.add("tv_photo", campaign.tv_token, photo, "small")
        self.add("public_photo", campaign.public_token, photo, "large")
        self.posts(ours, first)
        self.matches()
        self.app_matches()
        self.between_matches()
        self.rarities()
        self.shop()
        self.stalled_dice()
        house_teams.make_house_team(olga(), veterans=house_teams.plan_house_team(campaign, "undead", 1))
        self.add("house_teams tipster", campaign)
        self.add("not_applied", campaign, query=f"?teams={ours.slug}")
        self.add("spar", ours)

    def posts(self, team, match):
        table, campaign, dead = self.table, self.campaign, f"V{self.teams + 1}"
        self.team(self.owner)
        table.add_to_career(dead, Effect(EffectKind.GONE, slug="dead"))
        words = f"# {MARKUP}\n[{MARKUP}](https://example.org) {text('p')}"
        for route, kind, subject in (
            ("team_story", PostKind.STORY, team),
            ("warrior_story", PostKind.STORY, warrior("V1")),
            ("epitaph", PostKind.EPITAPH, warrior(dead)),
            ("match_account", PostKind.ACCOUNT, match),
        ):
            posts.write_post(Actor(self.owner), kind=kind, subject=subject, text=words, is_public=True)
            self.add(route, subject)
        self.add("post", campaign, campaign.posts.first())
        self.add("warrior", warrior(dead))
        self.add("match", match)
        posts.write_post(Actor(self.spectator), kind=PostKind.COMMENT, subject=match, text=words)
        posts.write_post(table.as_organiser(), kind=PostKind.HOUSE_RULES, subject=campaign, text=words)
        posts.announce(table.as_organiser(), text=words)
        self.add("announcements written_rules write_rules", campaign)

    def rarities(self):
        table = self.table
        # A proposal is filled in with the first two teams by name.
        table.team("1st", owner=self.owner)
        table.team("2nd", owner=self.opponent)
        plan = asdict(plan_after_button(self.campaign, TeamPlan("New", "ash", "key"), "ready-made"))
        Draft.objects.create(owner=self.owner, author=self.owner, plan=plan)
        beasts = table.team(
            "Beasts",
            hero("Chief", "beastman-chieftain"),
            group("Gors", "Gor 1", "Gor 2", unit="gor"),
            owner=self.owner,
            warband="beastmen-raiders",
        )
        table.add_to_career("Chief", Effect(EffectKind.SKILL, slug="mutant"))
        self.add("armoury", beasts, query=f"?for={warrior('Chief').slug}")

        squads = hero("Count", "vampire"), hero("Necro", "necromancer"), hero("Dreg", "dreg")
        undead = table.team("Risen", *squads, owner=self.owner, warband="undead")
        table.add_to_career("Necro", Effect(EffectKind.SPELL, slug="necromancy:spell-of-awakening"))
        table.roll_harmlessly(undead)
        table.answer(lose(table, self.team(self.opponent), undead, f"V{self.teams}"), (1, 1))
        self.add("between_matches", undead)

        self.add("team", self.team(self.owner))
        for name in (text(f"K{self.teams}"), f"V{self.teams}", f"L{self.teams}"):
            table.add_to_career(name, Effect(EffectKind.MISS, amount=1))

        self.add("team", overloaded := self.team(self.owner))
        for _ in range(3):
            adjust.give_item(
                table.as_organiser(), team=overloaded, warrior=warrior(f"V{self.teams}"), item="axe", reason="Why"
            )

        for scenario in ([(5, 6)], ()):
            fight = table.start_fight(*(sides := self.pair()), scenario=scenario)
            if not scenario:
                victim = fight.fighters.filter(entrant__team=sides[0]).last().slug
                tracker.record_blow(
                    table.by(sides[0]), match=fight, striker="nobody", victim=victim, stance="out of action"
                )
            tracker.start_turn(table.by(sides[0]), match=fight, side=table.entrant(fight, sides[0]).slug)
            self.add("tracker", fight)

    def shop(self):
        table = self.table

        def at_purchases():
            ours, _ = table.settle(table.start_fight(*(sides := self.pair())), sides[0])
            table.roll_to_purchases(ours)
            return ours

        ours = at_purchases()
        self.add("hire", ours.team, query="?task=veterans")
        self.add("hire", ours.team, query="?list=hired-swords")
        self.add("hire", ours.team, query="?sword=bard")
        first, second = (task.key for task in sequence(ours).optional_tasks() if task.kind == "search")
        table.answer(ours, "lucky-charm", (6, 6), task=first)
        table.answer(ours, "lucky-charm", task=second)
        self.add("rare_items", ours.team)
        table.answer(ours := at_purchases(), (6, 6), task="veterans")
        adjust.give_item(table.as_organiser(), team=(seller := self.team(self.owner)), item="axe", reason="Why")
        self.add("hire rare_items", ours.team)
        self.add("sell", seller)

    def stalled_dice(self):
        """Each kind of run with nothing left to ask, which in play takes a rare interruption."""
        table = self.table
        table.answer(match := table.propose(*self.pair()), 1, 2)
        match.answers.update(ends_task=False)
        self.add("match", match)
        entrant, _ = table.settle(table.start_fight(*(sides := self.pair())), sides[0])
        Entrant.objects.filter(pk=entrant.pk).update(step=Step.INJURIES)
        self.add("post_match", entrant)
        leaderless = self.team(self.owner)
        leaderless.warriors.filter(name=text(f"K{self.teams}")).update(fate="dead", left_in=table.last_action)
        self.add("between_matches", leaderless)
        fight = table.start_fight(*(sides := self.pair()))
        striker, victim = (fight.fighters.filter(entrant__team=team).last().slug for team in sides)
        call = fight.calls.get(
            action=make_call(table.by(sides[0]), match=fight, details=CallDetails(who=striker, foe=victim))
        )
        table.roll(call, by=sides[0], throw=lambda sides: 1)
        fight.calls.update(is_open=True)
        self.add("call", call)

    def between_matches(self):
        table = self.table
        self.add("manage hire", self.team(self.owner))
        for warband, leader, unit in (
            ("undead", "vampire", "ghoul"),
            ("cult-of-the-possessed", "magister", "darksoul"),
        ):
            squads = hero(leader, leader), group(unit, f"{unit} 1", f"{unit} 2", unit=unit)
            captor = table.team(text(leader), *squads, owner=self.owner, warband=warband)
            if sequence(captor).next_question():
                table.answer(captor, 1)
            self.capture(captor, self.team(self.opponent))
            for query in ("", *(f"?task={task.key}" for task in sequence(captor).optional_tasks())):
                self.add("between_matches", captor, query=query)
        prisoner = self.capture(*self.pair())
        captives.offer_terms(table.by(prisoner), team=prisoner.team, warrior=prisoner, gold=5)
        self.add("between_matches", prisoner.captor)
        duel = sequence(captor := self.capture(*self.pair()).captor).optional_tasks()[0].key
        table.answer(captor, captor.warriors.first().slug, task=duel)
        self.add("between_matches", captor, query=f"?task={duel}")

    def capture(self, captor, victims):
        match, name = self.table.start_fight(captor, victims), f"V{self.teams}"
        ours, theirs = self.table.settle(match, captor, out={name: captor.warriors.first().name})
        self.table.answer(theirs, 3, (6, 1))
        self.table.finish(ours, theirs)
        return warrior(name)

    def app_matches(self):
        table = self.table
        self.add("match", table.open_book(*self.pair(), by_app=True, closes_at=app_matches.in_days(7)))
        ours, theirs = self.pair()
        self.add("match replay tv", showing := app_matches.showing(table, ours, theirs))
        app_fights.ask_for_result(table.by(theirs), entrant=table.entrant(showing, theirs))
        self.add("replay", showing, query="?turn=end")
        self.add("match", settled := app_matches.settled(table, *self.pair()))
        self.add("replay", settled, query="?turn=end")
        self.add("public_replay", self.campaign.public_token, settled)

    def matches(self):
        table = self.table
        arena = scatter_obstacles(Arena(), "deadly", partial(Random(0).randint, 1))
        proposed = proposals.propose_match(Actor(self.opponent), teams=list(self.pair()), arena=arena).match
        self.add("match", proposed)
        self.add("arena", proposed, query="?edit=1")
        self.add("match arena", table.propose(*self.pair()))
        table.answer(drawn := table.propose(*self.pair()), 1, 2)
        self.add("match", drawn)
        table.answer(unpriced := table.propose(*self.pair()), 1, 2)
        starting.ask_for_odds(table.as_organiser(), match=unpriced)
        self.add("match", unpriced)
        self.add("match", table.propose(*self.pair(), kind="street"))
        watched = table.open_book(rival := self.team(self.opponent), self.team(self.spectator))
        table.place_wager(watched, self.team(self.owner), 5, on=rival)
        self.add("match tv", table.open_book(*self.pair()))
        self.add("match", table.open_book(*self.pair(gold=1)))
        self.add("match", table.close_book(table.open_book(*self.pair())))
        fight = table.start_fight(*(sides := self.pair()))
        striker, victim = (fight.fighters.filter(entrant__team=team).first().slug for team in sides)
        tracker.start_turn(table.by(sides[0]), match=fight, side=table.entrant(fight, sides[0]).slug)
        call = fight.calls.get(
            action=make_call(table.by(sides[0]), match=fight, details=CallDetails(who=striker, foe=victim))
        )
        table.answer(call, 4, by=sides[0])
        self.add("call", call)
        self.add("referee", fight, query=f"?who={striker}&foe={victim}")
        self.add("leadership", fight, query=f"?who={striker}")
        self.add("strike_order", fight, query=f"?in={striker}&in={victim}")
        self.magic()
        won = table.start_fight(*(sides := self.pair()))
        for loser in won.fighters.filter(entrant__team=sides[1]):
            tracker.record_blow(
                table.by(sides[0]), match=won, striker="nobody", victim=loser.slug, stance="out of action"
            )
        self.add("tracker", won)
        self.add("match result tracker tv", fight)
        recorded = table.start_fight(*(sides := self.pair()))
        table.record(recorded, sides[1], by=sides[1])
        self.add("match", recorded)
        disputed = table.start_fight(*(sides := self.pair()))
        table.record(disputed, sides[0])
        results.dispute_result(table.by(sides[1]), entrant=table.entrant(disputed, sides[1]), reason=MARKUP * 9)
        self.add("match", disputed)
        for ready in (False, True):
            entrant, _ = table.settle(table.start_fight(*(sides := self.pair())), sides[0])
            table.roll_to_purchases(entrant) if ready else table.answer(entrant, 3)
            self.add("post_match", entrant)
        self.add("match", watched)

    def tournament(self):
        evening = Evening()
        evening.campaign.members.update(user=self.organiser.user)
        evening.gm = gm = fresh(evening.gm)
        invite = {"campaign": evening.campaign, "token": evening.campaign.invite_token}
        seats = [
            people.join(**invite, user=e.user, name=text(e.name)) for e in (self.owner, self.opponent, self.spectator)
        ]
        for stage in ("entries", "draw", "drink", "break", "npcs", "bout"):
            entries.open_tournament(Actor(gm), name=text(stage), places=4)
            evening.tournament = tournament = evening.campaign.tournaments.first()
            for number, seat in enumerate(seats[:2]):
                entries.enter_character(Actor(seat), tournament=tournament, name=text(number), build=ADA)
            for name in ("n", "m")[: 1 + (stage != "entries")]:
                entries.add_npc(Actor(gm), tournament=tournament, name=text(name), about=MARKUP * 6, build=ADA)
            ours = tournament.contenders.first()
            if stage != "entries":
                evening.begin()
            if stage == "draw":
                for contender in evening.state.undecided_contenders:
                    evening.act_for(rounds.stay_or_quit, contender, stay=True)
            elif stage != "entries":
                evening.draw()
                bouts.adjust_in_bout(Actor(gm), bout=evening.bout_of(ours), side=0, what="hp", amount=-9, note=MARKUP)
                self.add("bout", evening.bout_of(ours))
            if stage == "npcs":
                self.add("bout", evening.state.unfinished_bouts[-1])
                for contender in evening.bout_of(ours).contenders:
                    evening.answer(contender, "rush")
            if stage in ("drink", "break"):
                evening.win(ours, hp=5)
            if stage == "break":
                evening.act_for(rounds.rest, ours, sides=10, face=1)
            self.add("tournament tournament_tv", tournament)
            self.add("contender", ours)
            if stage == "entries":
                self.add("enter", tournament)
                self.add("edit_contender", ours)
        self.add("campaign campaign_log ring_rules announcements written_rules", evening.campaign)
        public_links.set_public_link(Actor(gm), on=True)
        public_links.set_tv_link(Actor(gm), on=True)
        published = fresh(evening.campaign)
        self.add("public", published.public_token)
        self.add("public_tournament", published.public_token, tournament)
        self.add("campaign_tv", published.tv_token)

    def archive(self):
        old = people.start_campaign(user=self.organiser.user, name=text("old"), your_name="Olga")
        for seat in (self.owner, self.opponent, self.spectator):
            people.join(campaign=old.campaign, token=old.campaign.invite_token, user=seat.user, name=seat.name)
        archiving.archive_campaign(Actor(old))
        self.add("settings", old.campaign)

    def site(self):
        self.add("home healthz calculator rules fifth_rules roster_template new_campaign import_campaign sample")
        self.add("account delete_account login logout password_change password_change_done reset_links")
        self.add("manifest service_worker")
        connect_chat(self.table.as_organiser(), provider="slack", secret="T0/B0/x")
        self.add("group_chat", self.campaign)
        self.add("password_reset password_reset_done backups")
        self.add("download_backup", "daily-20260101-120000-000000")
        self.add("job", Job.objects.create(user=UserFactory(username="builder"), title="Building"))
        self.add("rules_section", "prices")
        self.add("rules_section", "combat")
        self.add("warband", "undead")
        self.add("invite", self.campaign.invite_token)
        self.add("claim", self.campaign.members.exclude(claim_token="").get().claim_token)
        self.add("setup", links.setup_token())
        self.add("password_reset_confirm", "x", "y")
        self.add("inbox notice_settings")
        self.add("notice", self.owner.user.notices.first().pk)
        self.add("confirm_email stop_notices", "x")

    @staticmethod
    def revisions():
        return list(Campaign.objects.order_by("pk").values_list("revision", flat=True))


ROLES = ("stranger", "outsider", "spectator", "opponent", "owner", "organiser")
