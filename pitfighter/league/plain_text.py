"""A match report and a roster as plain text, for a group chat."""

from collections import Counter
from collections.abc import Iterable

from campaigns.models import CareerEntry, Gear, Phase, TaskKind
from campaigns.models.kinds import task_kind
from campaigns.roster import Roster, WarriorCard
from campaigns.rules.career import EffectKind
from campaigns.rules.words import counted, gc, listed, signed, with_count
from campaigns.templatetags.cards import starting_profile
from pitfighter.matches.details import EntrantDetails, MatchDetails
from wagers.models import Wager

TASKS_WORTH_TELLING = (TaskKind.INJURY, TaskKind.ADVANCE)


def match_report_text(details: MatchDetails) -> str:
    match = details.match
    heading = f"{match.campaign}, {match}: {details.headline}"
    if match.phase != Phase.SETTLED:
        return f"{heading}\n{listed(map(str, details.book.entrants))}. It does not count."
    opening = [heading, details.opening_sentence]
    hurt = [
        " ".join([line["victim"].name, line["sentence"], *(f"{injury}." for injury in line["injuries"])])
        for line in details.casualty_lines
    ]
    outcomes = map(_outcome_for_team, details.entrants_with_rosters)
    return join_paragraphs([opening, hurt, list(map(_outcome_of_wager, details.book.wagers)), *outcomes])


def _outcome_of_wager(wager: Wager) -> str:
    ending = {"won": f"collected {gc(wager.pays)}", "refunded": "got it back"}.get(wager.state, "lost it")
    return f"{wager.bettor} put {wager} at {wager.odds}, and {ending}."


def _outcome_for_team(details: EntrantDetails) -> list[str]:
    entrant, winnings = details.entrant, details.winnings
    purse = f"took {gc(winnings.gold)} from the crowd, and " if winnings else ""
    rating = f"came in rated {entrant.rating}"
    if entrant.new_rating is not None:
        rating = f"are now rated {entrant.new_rating} ({signed(entrant.rating_change)})"
    news = [
        each
        for each in details.other_career_entries
        if each.kind == EffectKind.LEADER or task_kind(each.task) in TASKS_WORTH_TELLING
    ]
    return [f"{entrant} {purse}{rating}.", *map(_news_of_a_warrior, news)]


def _news_of_a_warrior(entry: CareerEntry) -> str:
    gain = entry.text.removeprefix("Advance: ")
    return f"• {entry.warrior or entry.group}{' advanced' if gain != entry.text else ''}: {gain}"


def team_roster_text(roster: Roster) -> str:
    team = roster.team
    kind = "an outside gang" if team.is_gang else f"{roster.warband.name}, rated {roster.rating}"
    stash = [f"Stash: {_gear_list(roster.stash)}"] if roster.stash else []
    return join_paragraphs([[f"{team} ({kind}), {gc(team.gold)}"], *map(_warrior, roster.cards), stash])


def _warrior(card: WarriorCard) -> list[str]:
    sheet, missing = card.sheet, card.sheet.matches_to_miss
    notes = [
        *sheet.ability_names,
        *(each.text for each in sheet.effects_of(EffectKind.TRAIT, EffectKind.CONDITION, EffectKind.SCAR)),
        *(each.text for each in sheet.effects_of(EffectKind.STAT) if each.amount < 0),
    ]
    if missing:
        notes.append(f"misses {counted(missing, 'match', 'matches')}")
    if card.warrior.captor:
        notes.append(f"held by {card.warrior.captor}")
    return [
        f"{sheet.name}, {sheet.unit.name}{f' of {card.warrior.group}' if card.warrior.group else ''}, {sheet.xp} XP",
        " ".join(f"{stat}{figure}" for stat, figure, _ in starting_profile(sheet)),
        _gear_list(card.gear),
        ", ".join(notes),
    ]


def _gear_list(gear: Iterable[Gear]) -> str:
    return ", ".join(with_count(name, count) for name, count in Counter(map(str, gear)).items())


def join_paragraphs(blocks: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(filter(None, lines)) for lines in blocks if lines)
