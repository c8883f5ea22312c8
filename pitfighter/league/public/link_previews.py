"""The title and description that a chat shows for a public page. Each is written from the page's public fields."""

from collections.abc import Callable
from typing import Any

from django.utils.dateformat import format as format_date
from django.utils.timezone import localtime

from campaigns.models import Phase
from campaigns.rules.words import counted, gc, listed
from pitfighter.tournaments.rules.constants import format_gp

PublicContext = dict[str, Any]
Describe = Callable[[PublicContext], tuple[str, str]]
LONGEST_DESCRIPTION, MOST_NAMED = 280, 3


def describe_standings(page: PublicContext) -> tuple[str, str]:
    rows = [f"{row.place}. {row.team} ({row.points})" for row in page["lines"]][:MOST_NAMED]
    return f"Season {page['standings'].number}", f"Places and points: {', '.join(rows)}." if rows else "No teams yet."


def describe_results(page: PublicContext) -> tuple[str, str]:
    count = page["rows"].paginator.count
    return "Results", f"The reports of {counted(count, 'match', 'matches')}." if count else "Nobody has fought yet."


def describe_report(page: PublicContext) -> tuple[str, str]:
    match, details = page["match"], page["details"]
    unplayed = f"{listed(map(str, details.book.entrants))}. It does not count."
    return f"{match}: {details.headline}", details.summary if match.phase == Phase.SETTLED else unplayed


def describe_replay(page: PublicContext) -> tuple[str, str]:
    sides = listed(each["look"].name for each in page["replay"]["sides"])
    return f"Replay of {page['match']}", f"Watch {sides} fight it out."


def describe_roster(page: PublicContext) -> tuple[str, str]:
    team, roster = page["team"], page["roster"]
    if team.is_gang:
        return team.name, "An outside gang."
    return team.name, f"{roster.warband.name}, {roster.size} strong and rated {roster.rating}, with {gc(team.gold)}."


def describe_charts(page: PublicContext) -> tuple[str, str]:
    return "Charts", f"Rating and gold over time, for {listed(map(str, page['teams'])) or 'each team'}."


def describe_honours(page: PublicContext) -> tuple[str, str]:
    best = listed(f"{warrior.name} ({score})" for warrior, score in page["warriors"][:MOST_NAMED])
    return _in_season(page["honours"][page["honour"]], page), f"{best}." if best else "Nobody has earned this yet."


def describe_graveyard(page: PublicContext) -> tuple[str, str]:
    count, names = page["rows"].paginator.count, [death.warrior.name for death in page["rows"]][:MOST_NAMED]
    if count > len(names):
        names.append(counted(count - len(names), "other"))
    description = f"Here {'lies' if count == 1 else 'lie'} {listed(names)}." if count else "Nobody has died."
    return _in_season("The graveyard", page), description


def describe_recap(page: PublicContext) -> tuple[str, str]:
    if written := page.get("recap"):
        return f"{written.subject}: {written.headline}", " ".join(written.story)
    return "Digest", "The results, awards and deaths of each night."


def describe_fixtures(page: PublicContext) -> tuple[str, str]:
    coming = [f"{each}, {format_date(localtime(each.at), 'D j M, H:i')}." for each in page["fixtures"]]
    return "Fixtures", " ".join(coming[:MOST_NAMED]) or "Nothing is scheduled."


def _in_season(title: str, page: PublicContext) -> str:
    return f"{title}, Season {page['season_number']}" if page["season_number"] else title


def describe_tournament(page: PublicContext) -> tuple[str, str]:
    if not (board := page["board"]):
        return "Tournaments", "No tournament yet."
    if board.champion:
        return board.name, f"{board.champion} is the champion, and takes home {format_gp(board.champions_pot)}."
    entrants = counted(len(board.entrants), "entrant")
    return board.name, f"{board.progress}. {entrants}, at a stake of {format_gp(board.stake)}."
