"""Starting a match: posting its odds and closing its book, or taking to the streets."""

from collections.abc import Iterable, Sequence

from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind, Entrant, Fighter, Match, Phase, Ruleset
from campaigns.roster import Roster, WarriorCard, load_rosters
from campaigns.rules.captivity.taking_alive import CAPTURES
from campaigns.rules.combat.combatant_builders import line_up_profile_and_tags, rules_to_pin
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.dice import DieRoller
from campaigns.rules.fight_sides import RUNT
from campaigns.rules.hired_swords.bounties import TAKES_BOUNTIES
from campaigns.rules.hired_swords.high_matriarch import AIDS_THE_WEAK
from campaigns.rules.injuries import OLD_BATTLE_WOUND
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_limits import MOB
from campaigns.rules.words import listed
from campaigns.services.dice import fair_die, seal_dice
from campaigns.services.fixtures import format_day_and_time
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.procedures.captivity.taking_alive import can_capture
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.procedures.special_rules_before_fight import pre_fight_tags
from pitfighter.matches.services.app_pre_match import prepare_fight
from pitfighter.matches.services.phases import entrants_of, move_to_phase, require_participant, require_phase
from pitfighter.matches.services.proposals import require_able_to_fight
from pitfighter.matches.services.settlement import LEARNS
from pitfighter.tipster.match_tips import store_tip
from pitfighter.tipster.matchups import ArenaAndGates, tip_inputs_digest
from wagers.fixture_services import move_early_wagers_into_book
from wagers.models import price_on
from wagers.odds import odds_under_house_rules
from wagers.services import collect_compulsory_wagers
from wagers.tips import Tip


class OutdatedTip(Refusal):
    pass


@service(ActionKind.ASK_FOR_ODDS)
def ask_for_odds(action: Action, *, match: Match) -> None:
    """A fair bookmaker needs the tip first. The worker works that out, and then posts the odds in the asker's name."""
    if match.is_street:
        raise Refusal("A street battle has no odds.")
    require_ready_to_begin(action, match, entrants_of(match))
    require_unchanged(action, "The arena has been changed. Look at it before you post the odds.", arena=match.layout)
    match.tip_asked_in = action
    move_to_phase(action, match, Phase.ARENA)
    action.say(f"{action.actor.name} asked the bookmaker for the odds.")


@service(ActionKind.POST_ODDS)
def post_odds(action: Action, *, match: Match, tip: Tip | None = None) -> None:
    """A fair bookmaker needs the `tip`. With the chart, the book opens at once and the tip follows."""
    open_book(action, match, tip)


def open_book(action: Action, match: Match, tip: Tip | None) -> None:
    if match.is_street:
        raise Refusal("A street battle has no odds.")
    entrants = _freeze_ratings(action, match)
    require_unchanged(action, "The arena has been changed. Look at it before you post the odds.", arena=match.layout)
    if match.core_rules.house.fair_odds:
        store_tip(match, entrants, _require_current(tip, match, entrants))
    elif match.core_rules.house.tipster:
        match.tip_asked_in = action
    prices = odds_under_house_rules(
        match.core_rules.house, [e.rating or 0 for e in entrants], [e.tip_wins for e in entrants]
    )
    for entrant, price in zip(entrants, prices, strict=True):
        entrant.odds_first, entrant.odds_second, entrant.high_man = (
            price.odds.staked,
            price.odds.returned,
            price.high_man,
        )
        entrant.save()
    details = ", ".join(f"{entrant} at {price_on(entrant, match)}" for entrant in entrants)
    action.say(f"The book is open: {details}.")
    if match.closes_at and match.closes_at <= action.at:
        match.closes_at = None
        action.say("Its set time has passed, so it stays open until an owner closes it.")
    elif match.closes_at:
        action.say(f"It closes on {format_day_and_time(action, match.closes_at)}, and then the app fights the match.")
    move_early_wagers_into_book(action, match)
    move_to_phase(action, match, Phase.BOOK)


@service(ActionKind.CLOSE_BOOK)
def close_book(action: Action, *, match: Match, cover: bool = False, throw: DieRoller = fair_die) -> None:
    """`throw` is for a match that the app plays, whose dice are rolled as its book closes."""
    entrants = entrants_of(match)
    require_participant(action, entrants)
    require_phase(action, match, Phase.BOOK)
    if match.closes_at:
        require_organiser(action, "close the book before its set time")
    collect_compulsory_wagers(action, match, cover=cover)
    action.say(f"{action.actor.name} closed the book.")
    start_pre_match(action, match, entrants, throw)


@service(ActionKind.TAKE_TO_THE_STREETS)
def start_street_battle(action: Action, *, match: Match) -> None:
    if not match.is_street:
        raise Refusal("A pit fight begins with its odds.")
    entrants = _freeze_ratings(action, match)
    action.say(f"{listed(map(str, entrants))} take to the streets.")
    start_pre_match(action, match, entrants)


def _require_current(tip: Tip | None, match: Match, entrants: Sequence[Entrant]) -> Tip:
    rosters = load_rosters([entrant.team for entrant in entrants], match.rulebook)
    digest = tip_inputs_digest(match.campaign, rosters.values(), ArenaAndGates.of_match(match, entrants))
    if tip is None or tip.digest != digest:
        raise OutdatedTip("The odds have not been worked out for these rosters and this arena yet. Try again.")
    return tip


def require_ready_to_begin(action: Action, match: Match, entrants: Sequence[Entrant]) -> dict[int, Roster]:
    require_participant(action, entrants)
    require_phase(action, match, Phase.ARENA)
    if waiting := [entrant.team.owner.name for entrant in entrants if not entrant.accepted]:
        raise Refusal(f"The match cannot go on until it is accepted by {listed(waiting)}.")
    if not (match.is_street or all(entrant.gate for entrant in entrants)):
        raise Refusal("Draw for gates before posting the odds.")
    rosters = require_able_to_fight(action, [entrant.team for entrant in entrants])
    if late := Entrant.objects.filter(team__in=list(rosters)).owing_injuries().first():
        raise Refusal(f"{late} have an injury from {late.match} to roll first. Open that match to roll it.")
    if rolling := next((roster.team for roster in rosters.values() if roster.rolls_due_in_words), None):
        raise Refusal(f"{rolling} have dice to roll first. Open their roster to roll them.")
    return rosters


def _freeze_ratings(action: Action, match: Match) -> list[Entrant]:
    entrants = entrants_of(match)
    rosters = require_ready_to_begin(action, match, entrants)
    match.rated_in = action
    if not match.is_street:
        _pin_combat_rules(match, rosters.values())
    for entrant in entrants:
        if roster := rosters.get(entrant.team_id):
            seal_dice(action, entrant.team)
            entrant.rating, entrant.leader_name = roster.rating, roster.leader.warrior.name if roster.leader else ""
            entrant.save()
    return entrants


def _pin_combat_rules(match: Match, rosters: Iterable[Roster]) -> None:
    """The rosters are locked from now on, so these are all the rules that the fight can need."""
    sheets, gear = [], []
    for roster in rosters:
        for card in roster.fit_cards:
            sheets.append(card.sheet)
            gear += [piece.as_item for piece in roster.gear_in_a_fight(card)]
    match.combat_rules = Ruleset.for_data(rules_to_pin(match.rulebook, sheets, gear).as_data())


def start_pre_match(action: Action, match: Match, entrants: Sequence[Entrant], throw: DieRoller = fair_die) -> None:
    """Fixes who is fit and starts the pre-match dice, so that a captive freed later cannot skip his old wounds."""
    rosters = load_rosters([entrant.team for entrant in entrants], match.rulebook)
    gangs = [each for each in entrants if each.team.is_gang]
    fighters = [Fighter(match=match, entrant=each, name=each.team.name, title="Outside gang") for each in gangs]
    book = match.combat_book
    for entrant in entrants:
        roster = rosters[entrant.team_id]
        fighters += [_as_fighter(match, entrant, roster, card, book) for card in roster.fit_cards]
    Fighter.objects.bulk_create(fighters)
    move_to_phase(action, match, Phase.WOUNDS)
    if match.by_app:
        prepare_fight(action, match, throw)
    else:
        PreMatchSequence(match).proceed(action)


def _as_fighter(match: Match, entrant: Entrant, roster: Roster, card: WarriorCard, book: CombatBook) -> Fighter:
    profile, combat_tags = line_up_profile_and_tags(card.sheet, card.bought_items, book)
    return Fighter(
        match=match,
        entrant=entrant,
        warrior=card.warrior,
        group=card.warrior.group,
        name=card.warrior.name,
        title=card.sheet.unit.name,
        xp=card.sheet.xp,
        profile=profile,
        old_wounds=card.sheet.injury_count(OLD_BATTLE_WOUND),
        tags=sorted(combat_tags.union(_tags(roster, card))),
        keeper=card.sheet.unit.keeper or "",
    )


def _tags(roster: Roster, card: WarriorCard) -> frozenset[str]:
    sheet = card.sheet
    marks = {LEARNS: bool(sheet.advance_thresholds), RUNT: RUNT in sheet.unit.traits, MOB: bool(sheet.unit.mob)}
    marks |= {trait: trait in sheet.unit.traits for trait in (TAKES_BOUNTIES, AIDS_THE_WEAK)}
    marks[CAPTURES] = can_capture(roster, card.warrior.pk)
    marks |= dict.fromkeys(pre_fight_tags(roster, card), True)
    return sheet.tags.union(mark for mark, applies in marks.items() if applies)
