"""A campaign in words, to be compared with what a release said of it."""

from campaigns.roster import load_rosters
from campaigns.rules.carrying import equipment_lists
from campaigns.rules.rulebook import SPELLCASTER
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.services.dice import sequence_of
from pitfighter.tournaments.state import TournamentState


def state(campaign):
    """Where every unfinished thing stands, in the form of a release's state.txt."""
    yield f"# {campaign.name}"
    teams = list(campaign.teams.all())
    for roster in load_rosters(teams, campaign.rules).values():
        for card in roster.cards:
            profile = " ".join(f"{stat}{figure}" for stat, figure in card.sheet.profile.items())
            yield f"{card.warrior}: {card.sheet.xp} XP, {profile}, {[*map(str, card.gear), *card.sheet.ability_names]}"
        yield from asked(roster.team, roster.team)
    for match in campaign.matches.reverse():
        yield from match_state(match)
    for tournament in campaign.tournaments.all():
        for bout in tournament.bouts.exclude(second=None):
            ring = bout.state
            yield f"{bout}: {[fighter.hp for fighter in ring.fighters]} HP in round {ring.round}"


def match_state(match):
    yield f"{match}: {match.phase}"
    yield from asked(match, match)
    for entrant in match.entrants.all():
        yield f"{match}, {entrant}: {entrant.outcome} at {entrant.step}, disputing {entrant.dispute!r}"
        yield from asked(f"{match}, {entrant}", entrant)
    yield from (f"{match}: {blow}, {blow.wounds}" for blow in match.blows.all())
    yield from (f"{match}: {each} fell to {each.out_by}" for each in match.fighters.filter(out=True))
    for call in match.calls.all():
        yield from asked(f"{match}, {call}", call)


def asked(who, of):
    if turn := sequence_of(of).next_question():
        yield f"{who} is asked: {turn.task.title}, {getattr(turn.question, 'dice', 'a choice')}"


def descriptions(campaign):
    """What has been hired, bought, paid and fought, in the form of a release's told.txt."""
    yield f"# {campaign.name}"
    for roster in load_rosters(list(campaign.teams.exclude(warband="")), campaign.rules).values():
        yield f"{roster.team}: {roster.warband.name}, {roster.breaches}, {[*map(item_description, roster.stash)]}"
        yield from map(card_description, roster.all_cards)
    for match in campaign.matches.reverse():
        details = MatchDetails(match)
        yield f"{match}: {match.scenario and (match.scenario.name, match.scenario.winnings_bonus)}"
        yield from (
            f"{each.entrant}: {won.arithmetic}, {won.gold}" for each in details.entrants if (won := each.winnings)
        )
        yield from (f"{each} pays {each.pays}" for each in match.wagers.all())
        yield from (
            f"{each}: {[match.rulebook.traits[t].name for t in kind.traits]}" for each, kind in details.monsters
        )
        yield from (words for _, words in (() if match.is_street else details.fight_log.commentary))
    for tournament in campaign.tournaments.all():
        for each in TournamentState(tournament).contender_states:
            yield f"{each.contender}: {each.pot} GP, {each.contender.build.check_bonuses}"
        for bout in tournament.bouts.exclude(second=None):
            ring = bout.state
            yield f"{bout}: {[(each.hp, each.build.full_hp, each.build.armour_class) for each in ring.fighters]}"
            yield from (f"{line.round}: {line.public} | {line.for_the_gm} {list(line.faces)}" for line in ring.lines)


def card_description(card):
    sheet, unit, rules = card.sheet, card.sheet.unit, card.sheet.rules
    facts = [
        (unit.name, unit.dies_on, unit.learns, unit.upkeep, list(sheet.maximums.values())),
        # That tag is worked out from his lore, and was never stored.
        sorted({tag.removesuffix("_own") for tag in sheet.tags} - {SPELLCASTER}),
        [rules.skill_lists[slug] for slug in sheet.skill_lists],
        [each.name for each in (*sheet.skills, *sheet.gifts, *(rules.traits[slug] for slug in unit.traits))],
        [(spell.name, spell.difficulty) for spell in sheet.spells.values()],
        [each.name for each in equipment_lists(sheet)],
        [*map(item_description, card.gear)],
    ]
    return f"{card.warrior}: {facts}"


def item_description(gear):
    return gear.name, gear.as_item.category, gear.as_item.rarity, gear.as_item.price_times
