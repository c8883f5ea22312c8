"""A campaign's house rules, and the pages where organisers write their own content."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.text import Truncator

from campaigns.forms.content import EDITORS
from campaigns.forms.content.base import BaseWarbandPartForm, entry_name
from campaigns.forms.content.warbands import WarbandForm
from campaigns.forms.house_rules import HouseRulesForm, PresetForm, RulesFileForm, as_base64, rules_file_content
from campaigns.models import ActionKind
from campaigns.models.ruleset import ruleset_data
from campaigns.rules import trading
from campaigns.rules.descriptions.house_rules import SETTINGS, house_rule_in_words
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import EquipmentList, Style, Warband
from campaigns.rules.slugs import OWN_SUFFIX
from campaigns.rules.warband_content import entries_offered
from campaigns.services.house_rules import PRESETS, preset_in_force
from campaigns.views.pages import Page, paged

LONGEST_NOTICE = 300


def house_rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    house, printed = page.campaign.rules.house, shipped_rules().house
    # From one preset to another, the way back is one tap, so there is no need to ask first.
    is_custom = not preset_in_force(house)
    page.on("save", HouseRulesForm, lambda f: f.save(replacing=True))
    page.on("preset", PresetForm, lambda f: f.save(replacing=True, ask=is_custom))
    if page.submit():
        return page.redirect()
    context = {
        "settings": [
            (each, house_rule_in_words(house, name), getattr(house, name) != getattr(printed, name))
            for name, each in SETTINGS.items()
            if name != "odds"
        ],
        "house": house,
        "form": page.form(HouseRulesForm, **HouseRulesForm.initial_for(house)),
        "presets": [(key, name, key == preset_in_force(house)) for key, (name, _) in PRESETS.items()],
        "tame_maximum": PRESETS["tame"][1]["owner_maximum"],
        "history": paged(
            request, page.campaign.actions.filter(verb=ActionKind.EDIT_RULES).select_related("actor").reverse()
        ),
    }
    return page.render("campaigns/rules/house.html", context)


def own_content_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = _organisers_page(request, slug)
    for file in request.FILES.getlist("file"):
        # A preview sends again only what was posted as text.
        fields = request.POST.copy()
        fields["content"] = as_base64(file)
        request.POST = fields  # type: ignore[assignment]
    page.on_quietly("upload", RulesFileForm, lambda f: f.save(ask=True))
    if action := page.submit():
        messages.success(request, Truncator(action.sentence).chars(LONGEST_NOTICE))
        return page.redirect()
    sections = [
        (kind, form.noun, _menu(page.campaign.rules, form.table, is_whole=bool(page.query_param("all"))))
        for kind, form in EDITORS.items()
        if not issubclass(form, BaseWarbandPartForm)
    ]
    return page.render(
        "campaigns/rules/own_content.html",
        {"sections": sections, "own": OWN_SUFFIX, "upload": page.form(RulesFileForm)},
    )


def _menu(rules: Rulebook, table: str, *, is_whole: bool) -> list[tuple[str, str]]:
    slugs = getattr(rules, table) if is_whole else entries_offered(rules, table)
    return sorted(((slug, entry_name(rules, table, slug)) for slug in slugs), key=lambda each: each[1])


def download_rules_file(request: HttpRequest, slug: str) -> HttpResponse:
    content = rules_file_content(ruleset_data(Page(request, slug=slug).campaign.edits_id))
    headers = {"Content-Disposition": 'attachment; filename="pitfighter-rules.json"'}
    return JsonResponse(content, json_dumps_params={"indent": 2}, headers=headers)


def edit_content_page(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    page, editor = _organisers_page(request, slug), EDITORS.get(kind)
    if editor is None:
        raise Http404
    page.on("save", editor, lambda f: f.save(replacing=f.replaces_entry))
    if page.submit() and isinstance(sent := page.posted_form, editor):
        # A warband's page leads on to its units and lists, so that is where they all return to.
        warband = sent.saved_as if isinstance(sent, WarbandForm) else sent.cleaned_data.get("warband")
        to_warband = f"{reverse('edit_entry', args=[slug, 'warband'])}?entry={warband}"
        return page.redirect(to_warband if warband else reverse("own_content", args=[slug]))
    locator = {
        "like" if "copy" in request.GET else "slug": page.query_param("entry"),
        "warband": page.query_param("warband"),
        "on_list": page.query_param("list"),
        "all": page.query_param("all"),
    }
    form = page.form(editor, **locator)
    is_known_warband = locator["warband"] in ("", *page.campaign.rules.warbands)
    if not is_known_warband or (page.query_param("entry") and not form.original):
        raise Http404
    context: dict[str, Any] = {"form": form, "changing": bool(form.locator.get("slug"))}
    if isinstance(form, WarbandForm) and form.original:
        context["styles"] = list(_styles(page.campaign.rules, form.original))
        in_use = {form.original.slug, *page.campaign.teams.values_list("warband", flat=True)}
        context["to_copy_from"] = [
            each
            for slug, each in page.campaign.rules.warbands.items()
            if locator["all"] or slug in in_use or each.grade in (None, "core")
        ]
    return page.render("campaigns/rules/edit.html", context)


def _styles(rules: Rulebook, warband: Warband) -> Iterator[tuple[EquipmentList, Style, int | None]]:
    """The warband's fighting styles, each with its list, and its price if it is on sale."""
    for equipment in warband.equipment.values():
        prices = {style.slug: style.price for style in trading.styles_on_sale(rules, equipment)}
        yield from ((equipment, style, prices.get(style.slug)) for style in equipment.styles.values())


def _organisers_page(request: HttpRequest, slug: str) -> Page:
    page = Page(request, slug=slug)
    page.require_organiser("change the rules")
    return page
