"""A team's roster, its warriors and its ledger."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.db.models import Sum, Window
from django.http import HttpRequest, HttpResponse

from campaigns.cache import cached
from campaigns.forms.base import OnOffForm, PageForm
from campaigns.forms.teams import EditTeamForm, RenameWarriorForm
from campaigns.models import ActionKind, Blow, Match, Role, Team, Warrior
from campaigns.roster import WarriorCard
from campaigns.rules.career import EffectKind
from campaigns.services import hiring, teams
from campaigns.services.dice import opponents_awaiting_witness
from campaigns.services.roster_editor import RosterEditor
from campaigns.views.pages import Page, paged
from campaigns.views.posts import stories_context

T = TypeVar("T")


class TeamPage(Page):
    """A page about one team, which is found by its own `slug` or by a warrior's, as `warriors__slug`."""

    def __init__(self, request: HttpRequest, **lookup: str) -> None:
        super().__init__(request, **{f"teams__{path}": value for path, value in lookup.items()})
        self.team = self.campaign.teams.select_related("owner").with_gold().get(**lookup)
        self.editor = RosterEditor(self.team, self.campaign.rules)

    def cached_until_a_match_changes(self, name: str, read: Callable[[Team], Iterable[T]]) -> Callable[[], list[T]]:
        """For a template to call. It is for what shopping and betting cannot change, so they do not read it again."""
        campaign, team = self.campaign, self.team
        return lambda: cached(campaign, f"{name}:{team.pk}", campaign.matches_revision, lambda: list(read(team)))

    def render_team(self, template: str, **context: Any) -> HttpResponse:
        team = self.team
        mine = self.member.may_act_for(team.owner_id) and not self.archived
        claims = self.cached_until_a_match_changes("claims", opponents_awaiting_witness) if mine else ()
        return self.render(template, {"team": team, "editor": self.editor, "mine": mine, "claims": claims, **context})


def roster_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, slug=slug)
    team, editor = page.team, page.editor
    page.on("approve", OnOffForm, lambda f: teams.approve_team(f.actor, team=team, on=f.on))
    page.on("allow", PageForm, lambda f: teams.allow_roster(f.actor, team=team))
    page.on("sit_out", PageForm, lambda f: teams.sit_out(f.actor, team=team))
    if page.submit():
        return page.redirect()
    # The template calls these only if the roster is not in the cache.
    return page.render_team(
        "campaigns/teams/roster.html",
        held=page.cached_until_a_match_changes("captives", Warrior.objects.captives_held_by_or_from),
        breaches=lambda: _breaches(editor),
        unexcused=lambda: set(_breaches(editor)) - set(team.allowances),
        **stories_context(page, team, team.owner),
    )


def _breaches(editor: RosterEditor) -> list[str]:
    if editor.team.status == Team.Status.PENDING:
        # These include being founded too small, which is no breach once losses begin.
        return list(editor.team.allowances)
    return [] if editor.team.is_gang else editor.roster.breaches


def printable_roster_page(request: HttpRequest, slug: str) -> HttpResponse:
    return TeamPage(request, slug=slug).render_team("campaigns/teams/print.html")


def manage_team_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, slug=slug)
    team = page.team
    page.require_can_act_for(team.owner)
    page.on(
        "edit",
        EditTeamForm,
        lambda f: teams.edit_team(f.actor, team=team, name=f.name, colour=f.colour, emblem=f.emblem),
    )
    page.on("retire", PageForm, lambda f: teams.retire_team(f.actor, team=team))
    if page.submit():
        return page.redirect(team)
    identity = page.form(EditTeamForm, name=team.name, colour=team.colour, emblem=team.emblem)
    return page.render_team("campaigns/teams/manage.html", identity=identity)


def ledger_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, slug=slug)
    balance = Window(Sum("amount"), order_by="pk")
    entries = page.team.ledger.select_related("action", "match").annotate(balance=balance)
    return page.render_team("campaigns/teams/ledger.html", entries=paged(request, entries.order_by("-pk")))


def warrior_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TeamPage(request, warriors__slug=slug)
    card = next(card for card in page.editor.roster.all_cards if card.warrior.slug == slug)
    warrior = card.warrior
    warrior.team = page.team
    page.on(
        "rename",
        RenameWarriorForm,
        lambda f: hiring.rename_warrior(f.actor, warrior=warrior, name=f.name, group_name=f.group_name),
    )
    page.on("dismiss", PageForm, lambda f: hiring.dismiss(f.actor, warrior=warrior))
    if action := page.submit():
        return page.redirect(page.team if action.verb == ActionKind.DISMISS else None)
    names = page.form(RenameWarriorForm, name=warrior.name, group_name=warrior.group and warrior.group.name)
    context = _career_context(warrior, card) | stories_context(page, warrior, page.team.owner)
    return page.render_team("campaigns/teams/warrior.html", card=card, names=names, **context)


def _career_context(warrior: Warrior, card: WarriorCard) -> dict[str, Any]:
    """His history, in chapters: one for each match, and one for each thing that happened between them."""
    settled = warrior.appearances.filter(entrant__in=warrior.team.entries.played()).exclude(role=Role.RESERVE)
    fights = {each.match_id: each for each in settled.select_related("entrant", "out_by").prefetch_related("felled")}
    blows = list(Blow.objects.filter(striker__in=list(fights.values())).select_related("victim"))
    # Taking a foe out says that he was wounded.
    lesser_blows = [blow for blow in blows if blow.victim.out_by_id != blow.striker_id]
    entries = [each for each in card.career_entries if each.text and each.action_id >= warrior.hired_in_id]
    matches = Match.objects.in_bulk({*fights, *(each.match_id for each in entries if each.match_id)})

    chapters: dict[int, dict[str, Any]] = {}
    for match in matches.values():
        chapters[match.ended_in_id or entries[-1].action_id] = {
            "match": match,
            "fight": fights.get(match.pk),
            "wounded": [blow.victim.name for blow in lesser_blows if blow.match_id == match.pk],
            "entries": [each for each in entries if each.match_id == match.pk],
        }
    for entry in entries:
        if not entry.match_id:
            chapters.setdefault(entry.action_id, {"entries": []})["entries"].append(entry)
    for chapter in chapters.values():
        chapter["died"] = any(each.kind == EffectKind.GONE for each in chapter["entries"])
    fought = [each for each in fights.values() if each.competed]
    return {
        "chapters": [chapters[when] for when in sorted(chapters, reverse=True)],
        "tally": {
            "Matches": len(fought),
            "Won": sum(bool(each.entrant and each.entrant.won) for each in fought),
            "Wounds dealt": len(blows),
            "Foes taken out": sum(len(each.felled.all()) for each in fought),
        },
    }
