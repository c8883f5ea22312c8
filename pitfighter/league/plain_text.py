"""A match report and a roster as plain text, for a group chat."""

from collections import Counter
from collections.abc import Iterable

from campaigns.models import Gear, Phase, TaskKind
from campaigns.models.kinds import task_kind
from campaigns.roster import Roster, WarriorCard
from campaigns.rules.career import EffectKind
from campaigns.rules.words import counted, gc, listed
from pitfighter.matches.details import EntrantDetails, MatchDetails


def match_report(details: MatchDetails) -> str:
    match = details.match
    heading = f"{match.campaign}, {match}: {details.headline}"
    if match.phase != Phase.SETTLED:
        return f"{heading}\n{listed(map(str, details.book.entrants))}. It does not count."
    fallen = [
        f"{line['victim']} {'fell to ' + line['out_by'] if line['out_by'] else 'went out of action'}."
        for line in details.victims
        if line["victim"].out
    ]
    wagers = [
        f"{wager.bettor}: {wager} at {wager.odds}, {f'paid {gc(wager.pays)}' if wager.state == 'won' else wager.state}."
        for wager in details.book.wagers
    ]
    outcomes = map(_outcome_for_team, details.entrants_with_rosters)
    return paragraphs([[heading, details.summary], fallen, wagers, *outcomes])


def _outcome_for_team(details: EntrantDetails) -> list[str]:
    entrant, winnings = details.entrant, details.winnings
    purse = f", {gc(winnings.gold)} from the crowd" if winnings else ""
    rating = f"{entrant.rating}{f' → {entrant.new_rating}' if entrant.new_rating is not None else ''}"
    news = [each for each in details.career_entries if task_kind(each.task) in (TaskKind.INJURY, TaskKind.ADVANCE)]
    lines = [f"• {each.warrior or each.group}: {each.text}" for each in news if each.kind != EffectKind.MATCH_XP]
    return [f"{entrant}: rated {rating}{purse}.", *lines]


def team_roster(roster: Roster) -> str:
    team = roster.team
    kind = "an outside gang" if team.is_gang else f"{roster.warband.name}, rated {roster.rating}"
    stash = [f"Stash: {_gear_list(roster.stash)}"] * bool(roster.stash)
    return paragraphs([[f"{team} ({kind}), {gc(team.gold)}"], *map(_warrior, roster.cards), stash])


def _warrior(card: WarriorCard) -> list[str]:
    sheet, missing = card.sheet, card.sheet.matches_to_miss
    written = dict[str, str](sheet.unit.written.items())
    notes = [
        *sheet.ability_names,
        *(each.text for each in sheet.effects_of(EffectKind.TRAIT, EffectKind.CONDITION, EffectKind.SCAR)),
        *(each.text for each in sheet.effects_of(EffectKind.STAT) if each.amount < 0),
        *[f"misses {counted(missing, 'match', 'matches')}"] * bool(missing),
        *[f"held by {card.warrior.captor}"] * bool(card.warrior.captor),
    ]
    return [
        f"{sheet.name}, {sheet.unit.name}{f' of {card.warrior.group}' if card.warrior.group else ''}, {sheet.xp} XP",
        " ".join(f"{stat}{written.get(stat, figure)}" for stat, figure in sheet.profile.items()),
        _gear_list(card.gear),
        ", ".join(notes),
    ]


def _gear_list(gear: Iterable[Gear]) -> str:
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in Counter(map(str, gear)).items())


def paragraphs(blocks: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(filter(None, lines)) for lines in blocks if lines)
