"""Playing a campaign through the real services, and reading what came of it."""

from itertools import cycle

from campaigns.gateway import Actor
from campaigns.models import Entrant, Match, Phase, Role, Step, Warrior
from campaigns.roster import load_roster
from campaigns.rules.career import Effect, EffectKind
from campaigns.services import careers, ledger
from campaigns.services.house_rules import edit_rules
from campaigns.stale_forms import fingerprint
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.corrections.services import adjust, amend, undo
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services import dice, finishing, line_ups, results, starting
from tests.factories import CampaignFactory, MatchFactory, MemberFactory, TeamFactory, organiser_of, trio
from tests.snapshots import snapshotted
from wagers import services as wagers


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def warrior(name):
    return Warrior.objects.get(name=name)


def roster(team):
    return load_roster(team := fresh(team), team.campaign.rules)


def card(name):
    him = warrior(name)
    return roster(him.team).card(him.pk)


def sheet(name):
    return card(name).sheet


def carried(name):
    return sorted(gear.item for gear in card(name).gear)


def gold(team):
    return ledger.balance(team)


def sequence(of):
    return dice.sequence_of(fresh(of))


@snapshotted
def new_campaign(name):
    return CampaignFactory(name=name, user__username=f"olga-{name}".replace(" ", "-"))


class Table:
    """A campaign, with a method for each thing that its players and its organiser do."""

    def __init__(self, name="Sump Street", campaign=None):
        self.campaign = campaign or new_campaign(name)
        self.organiser = organiser_of(self.campaign)

    @staticmethod
    def by(who, **shown):
        """An Actor for a member, or for the owner of a team or an entrant. `shown` is what their page showed."""
        who = getattr(who, "team", who)
        facts = {name: fingerprint(fact) for name, fact in shown.items()}
        return Actor(getattr(who, "owner", who), shown=facts or None)

    def as_organiser(self, **shown):
        return self.by(self.organiser, **shown)

    @snapshotted
    def player(self, name):
        return MemberFactory(campaign=self.campaign, name=name)

    @snapshotted
    def team(self, name, *squads, owner=None, gold=None, warband="pit-fighters"):
        owner = owner or self.player(name)
        team = TeamFactory(campaign=self.campaign, name=name, owner=owner, warband=warband, squads=squads or trio(name))
        if gold is not None:
            self.set_gold(team, gold)
        return team

    @snapshotted
    def set_gold(self, team, amount):
        if difference := amount - gold(team):
            adjust.adjust_gold(self.as_organiser(), team=team, amount=difference, reason="Setting the scene")

    @snapshotted
    def add_to_career(self, name, *effects, xp=0):
        """A past for a hero or for a henchman's whole group. The XP brings no advances."""
        him = warrior(name)
        past = [*effects, Effect(EffectKind.STARTING_XP, amount=xp)]
        careers.record(him.hired_in, him.group or him, past)

    def set_house_rules(self, **house):
        self.edit_rules({"house": house})

    def edit_rules(self, edits):
        self._save_rules(edits)
        self.campaign.refresh_from_db()

    @snapshotted
    def _save_rules(self, edits):
        edit_rules(self.as_organiser(), edits=edits)

    @snapshotted
    def propose(self, *teams, **options):
        return MatchFactory(teams=teams, **options)

    @snapshotted
    def open_book(self, *teams, **options):
        match = self.propose(*teams, **options)
        self.roll(match, by=teams[0], throw=lambda sides: 1)
        starting.post_odds(self.by(teams[0]), match=match)
        return fresh(match)

    @snapshotted
    def place_wager(self, match, purse, stake, on=None):
        return wagers.place_wager(
            self.by(purse), match=match, purse=purse, backs=self.entrant(match, on or purse), stake=stake
        )

    @snapshotted
    def close_book(self, match):
        starting.close_book(self.by(match.entrants.first()), match=match, cover=True)
        return fresh(match)

    @snapshotted
    def pick_line_ups(self, match, *scenario):
        """Rolls the scenario (an ordinary fight unless told), and sends in as many as may go."""
        self.answer(match, *(scenario or [(3, 4)]))
        match = fresh(match)
        for entrant in match.entrants.filter(has_nobody=False):
            choices = line_ups.eligible_fighters(match, entrant, list(entrant.fighters.all()))
            if choices:
                line_ups.pick_line_up(self.by(entrant), entrant=entrant, fighters=choices[: match.line_up_limit])
        return fresh(match)

    @snapshotted
    def start_fight(self, *teams, scenario=(), **options):
        """A match that is ready for its result, with 5 gc on each team from its owner."""
        return self.pick_line_ups(self.close_book(self.open_book(*teams, **options)), *scenario)

    @snapshotted
    def street_battle(self, *teams, **options):
        match = self.propose(*teams, kind="street", **options)
        starting.start_street_battle(self.by(teams[0]), match=match)
        return fresh(match)

    def reported_result(self, match, winner, wounds=(), out=(), outside=(), infected=(), broken=()):
        """`wounds` holds (striker, victim) or (striker, victim, count), and `out` maps victims to strikers."""
        slugs = {fighter.name: fighter.slug for fighter in match.fighters.filter(role=Role.PICKED)} | {None: None}
        return ReportedResult(
            winner and self.entrant(match, winner).slug,
            {(slugs[striker], slugs[victim]): sum(count) or 1 for striker, victim, *count in wounds},
            {slugs[victim]: slugs[striker] for victim, striker in dict(out).items()},
            [slugs[name] for name in outside],
            [slugs[name] for name in infected],
            {slugs[name]: [item] for name, item in broken},
        )

    @snapshotted
    def record(self, match, winner, by=None, **result):
        actor = self.by(by or match.entrants.first())
        return results.record_result(actor, match=match, result=self.reported_result(match, winner, **result))

    def amend(self, match, winner, dice=(), **result):
        return amend.amend_match(
            self.as_organiser(),
            match=match,
            result=self.reported_result(match, winner, **result),
            dice={self.entrant(match, team).slug: face for team, face in dict(dice).items()},
            reason="Misreported",
        )

    def void(self, match):
        return amend.void_match(self.as_organiser(), match=match, reason="Never happened")

    def undo(self, earlier):
        """An action, or if it holds rolls, the first of them."""
        task = next((undoable.task for undoable in undo.undoables_in(fresh(earlier))), "")
        return undo.undo(self.as_organiser(), earlier=earlier, task=task, reason="A slip")

    @property
    def last_action(self):
        return self.campaign.actions.last()

    @snapshotted
    def confirm(self, match, team):
        return results.confirm_result(self.by(team), entrant=self.entrant(match, team))

    @snapshotted
    def settle(self, match, winner, **result):
        self.record(match, winner, **result)
        for entrant in match.entrants.filter(confirmed=False):
            self.confirm(match, entrant.team)
        assert fresh(match).phase == Phase.SETTLED
        return [fresh(entrant) for entrant in match.entrants.all()]

    @snapshotted
    def answer(self, of, *replies, by=None, task=""):
        """Types dice (a face, or a pair of them) and makes choices (text), one question after another."""
        for reply in replies:
            reply = [reply] if isinstance(reply, int) else reply
            pending = (earlier := sequence(of)).next_question(task)
            key = pending.task.key if pending else task
            dice.answer(self._roller(of, by), subject=of, task=key, reply=reply, earlier=earlier)

    def roll(self, of, by=None, task="", **options):
        return dice.roll(self._roller(of, by), **self.pending_task(of, task), **options)

    def take_back(self, of, by=None):
        return dice.take_back(self._roller(of, by), subject=of)

    def pending_task(self, of, task=""):
        pending = sequence(of).next_question(task)
        return {"subject": of, "task": pending.task.key if pending else task}

    @snapshotted
    def roll_to_purchases(self, entrant):
        self.roll_harmlessly(entrant)
        assert fresh(entrant).step == Step.PURCHASES

    @snapshotted
    def roll_harmlessly(self, entrant):
        """Answers whatever is due with dice that kill nobody and promote nobody."""
        # These vary, since a spell or an advance that cannot be taken is rolled again.
        spells, advances = cycle(range(1, 6)), cycle([(1, 1), (2, 3), (4, 4), (4, 5)])

        def reply_to(pending):
            if not pending.is_roll:
                return pending.question.options[0].value
            if pending.question.dice.count == 1:
                face = next(spells) if pending.task.key.startswith("spell") else 3
                return [min(face, pending.question.dice.sides)]
            return (4, 4) if pending.question.dice.tens_and_units else next(advances)

        # Each answer hands back the sequence as it leaves it, which saves reading it again.
        sequences = [sequence(entrant)]
        while pending := sequences[-1].next_question():
            dice.answer(
                self._roller(entrant, None),
                subject=entrant,
                task=pending.task.key,
                reply=reply_to(pending),
                earlier=sequences[-1],
                then=sequences.append,
            )

    @snapshotted
    def finish(self, *entrants):
        for entrant in entrants:
            self.roll_to_purchases(entrant)
            finishing.finish_post_match(self.by(entrant), entrant=entrant)

    def play(self, *teams, **result):
        """A whole match, which the first team wins."""
        match = self.start_fight(*teams)
        self.finish(*self.settle(match, teams[0], **result))
        return fresh(match)

    @staticmethod
    def entrant(match, team):
        return Entrant.objects.get(match=match, team=team)

    @snapshotted
    def mismatches(self):
        return list(audit_mismatches(self.campaign))

    def _roller(self, of, by):
        return self.by(by or (of.entrants.first() if isinstance(of, Match) else of))
