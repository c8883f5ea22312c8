"""The result form. A fighter's panel lists every opponent, so it is drawn only once somebody opens it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.models import Fighter, Gear, Phase, Role, Team
from campaigns.models.fight import last_tracker_action_id
from campaigns.views.pages import Page, shown_facts
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.forms.results import ResultForm, result_from_form_data
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.ringside import tracker
from pitfighter.matches.services import results
from pitfighter.matches.services.broken_weapons import breakable_weapons
from pitfighter.matches.services.phases import phase_in_words, why_not_run_match
from pitfighter.matches.services.results import MOST_WOUNDS

TeamFighters = tuple[Team | None, list[Fighter]]  # the monsters have no team


def result_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    match = page.campaign.matches.get(slug=slug)
    details = MatchDetails(match)
    if why_not := why_not_run_match(page.member, details.book.entrants, "record its result"):
        raise PermissionDenied(why_not)
    page.on_quietly(
        "record", ResultForm, lambda f: results.record_result(f.actor, match=match, result=f.result(), rule=f.rule)
    )
    # Without JavaScript, opening a panel posts the form, which is drawn again with nothing recorded.
    if "open" not in request.POST and page.submit():
        return page.redirect(match)
    if match.phase not in (Phase.FIGHT, Phase.RESULT):
        if not page.problems:
            messages.info(request, f"No result can be recorded now: {phase_in_words(match)}.")
        return page.redirect(match)
    log, seen = list(match.incidents.all()), tracker.last_seen_action_id(shown_facts(request.POST))
    changes = [pk for each in log for pk in (each.action_id, each.taken_back_in_id) if pk and pk > seen]
    unseen = match.actions.filter(pk__in=changes) if "tracker" in page.changed_facts else ()
    return render_result_form(
        page, details, "matches/result.html", page.form(ResultForm), tracker=last_tracker_action_id(log), unseen=unseen
    )


def render_result_form(page: Page, details: MatchDetails, template: str, form: ResultForm, **more: Any) -> HttpResponse:
    request, match = page.request, details.match
    typed = request.POST or request.GET
    opened = {request.POST.get("open", ""), page.query_param("open"), *typed.getlist("opened")}
    picked = [fighter for fighter in details.fighters if fighter.role == Role.PICKED]
    result = _initial_result(page, details).limited_to({fighter.slug for fighter in picked})
    sides: list[TeamFighters] = [(e.entrant.team, e.picked_fighters) for e in details.entrants if e.picked_fighters]
    sides += [(None, monsters)] if (monsters := [fighter for fighter in picked if fighter.monster]) else []
    weapons = breakable_weapons(match, picked)
    panels = {each.slug: _panel(each, sides, result, opened, weapons.get(each.slug, [])) for each in picked}
    context = {
        "match": match,
        "details": details,
        "form": form,
        "result": result,
        "sides": [(team, [panels[fighter.slug] for fighter in fighters]) for team, fighters in sides],
        "counts": range(1, MOST_WOUNDS + 1),
        "counts_wounds": match.core_rules.house.wound_xp == "wound",
    }
    if "HX-Request" in request.headers and (panel := panels.get(page.query_param("open"))):
        return page.render("matches/result.html#panel", context | {"panel": panel})
    return page.render(template, context | more)


def _initial_result(page: Page, details: MatchDetails) -> ReportedResult:
    """What the form is filled in with."""
    typed, match = page.request.POST or page.request.GET, details.match
    if "tracker" in page.changed_facts and not match.is_street:
        before = details.fight_log.before_action(tracker.last_seen_action_id(shown_facts(typed)) + 1)
        return result_from_form_data(typed).merged_with_changes(before.result, details.fight_log.result)
    if "do" in typed:
        return result_from_form_data(typed)
    if match.phase == Phase.FIGHT and not match.is_street and details.fight_log.commentary:
        return details.fight_log.result
    return ReportedResult.from_match(match, details.book.entrants, details.fighters, details.blows)


def _panel(
    victim: Fighter, sides: list[TeamFighters], result: ReportedResult, opened: set[str], weapons: list[Gear]
) -> dict[str, Any]:
    slug = victim.slug
    outside, out = slug in result.stayed_outside, slug in result.out
    is_wounded = any(wounded == slug for _, wounded in result.wounds)
    is_open = outside or out or is_wounded or slug in (*result.infected, *result.broken, *opened)
    items, broken = [gear.item for gear in weapons], list(result.broken.get(slug, ()))
    foes = [
        (team, [(foe, result.wounds.get((foe.slug, slug), 0)) for foe in fighters])
        for team, fighters in sides
        if is_open and victim not in fighters
    ]
    return {
        "victim": victim,
        "open": is_open,
        "foes": foes,
        "out": out,
        "out_by": result.out.get(slug),
        "outside": outside,
        # Of two alike, the first is ticked first.
        "weapons": [(gear, items[:n].count(gear.item) < broken.count(gear.item)) for n, gear in enumerate(weapons)],
        "infected": slug in result.infected,
        "can_be_infected": is_open
        and results.can_catch_rot(victim, [each for _, fighters in sides for each in fighters]),
    }
