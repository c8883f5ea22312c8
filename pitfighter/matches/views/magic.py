"""Casting: which spell, on whom, and its chances."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from campaigns.models import Action, Match, Phase
from campaigns.rules.combat.combatant import Combatant
from campaigns.rules.combat.magic.spell_rolls import TargetScore
from campaigns.rules.combat.magic.spells import MANY_TARGETS, ONE_TARGET, KnownSpell, can_target, why_not_cast
from campaigns.rules.combat.score_breakdown import chance_text
from campaigns.rules.combat.vocabulary.rule_text import target_in_words
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import lower_first
from campaigns.views.pages import Page
from pitfighter.accounts.dice import save_dice_choice
from pitfighter.matches.forms.magic import CastSpellForm, KeepOrEndSpellForm, targets_field_name
from pitfighter.matches.ringside import magic, referee
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.services import dice
from pitfighter.matches.views.pit_fight_page import PitFightPage


@dataclass(frozen=True)
class SpellTargetChoices:
    """The fighters to pick from for one effect of a spell."""

    field: str
    legend: str
    is_one: bool
    choices: list[Combatant]
    picked: list[str]


def cast_spell_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = PitFightPage(request, slug)
    page.require_may_run_match("cast its spells")
    match, details = page.match, page.details
    tracker = reverse("tracker", args=[slug])
    page.on_quietly("cast", CastSpellForm, lambda form: _call(page, match, form))
    # Every change posts the form to have its numbers worked out again. Only the dice make the call.
    if "roll" in request.POST and (action := page.submit()):
        return page.redirect(match.calls.filter(action=action, is_open=True).first() or tracker)
    if match.phase != Phase.FIGHT:
        return page.redirect(match)
    try:
        context = _cast_context(details.fight_log, request.POST or request.GET)
    except Refusal as refusal:
        if not page.problems:
            messages.error(request, str(refusal))
        return page.redirect(tracker)
    return page.render("matches/ringside/cast.html", context | {"match": match})


def add_lasting_spell_handler(page: Page, match: Match) -> None:
    page.on_quietly("spell", KeepOrEndSpellForm, lambda form: _call(page, match, form))


def _call(page: Page, match: Match, form: CastSpellForm | KeepOrEndSpellForm) -> Action:
    call = dice.make_call_and_roll if form.roll == "app" else referee.make_call
    action = call(form.actor, match=match, details=form.call_details)
    return save_dice_choice(page.request, action, own=form.roll == "own") if form.roll else action


def _cast_context(fight_log: FightLog, sent: QueryDict) -> dict[str, Any]:
    fighters = magic.combatants_not_yielded(fight_log)
    caster, foe = magic.caster_of(fighters, sent.get("who", ""), sent.getlist("ticked")), sent.get("foe", "")[:64]

    def suitability(spell: KnownSpell) -> tuple[bool, bool, bool]:
        reaches_foe = foe in fighters and can_target(caster, spell.effects[0], fighters[foe])
        return spell.key == sent.get("spell"), not why_not_cast(caster, spell), reaches_foe

    spell = max(caster.spells, key=suitability)
    lists = _target_lists(fighters, caster, spell, sent)
    context = {
        "caster": caster,
        "foe": foe,
        "spell": spell,
        "spells": [(each, str(TargetScore.to_cast(caster, each))) for each in caster.spells],
        "target_lists": [each for each in lists if each.legend],
    }
    try:
        ruling = magic.ruling_to_cast(fight_log, fighters, caster, spell.key, [e.picked for e in lists])
    except Refusal as refusal:
        return context | {"problem": str(refusal)}
    return context | {"ruling": ruling, "chances": [(name, chance_text(n)) for name, n in ruling.chances().items()]}


def _target_lists(
    fighters: Mapping[str, Combatant], caster: Combatant, spell: KnownSpell, sent: QueryDict
) -> list[SpellTargetChoices]:
    """One for each effect. A spell that has just been picked starts with whoever was tapped in the tracker."""
    lists: list[SpellTargetChoices] = []
    for number, effect in enumerate(spell.effects):
        field, is_one = targets_field_name(spell.key, number), effect.target in ONE_TARGET
        is_asked = (is_one or effect.target in MANY_TARGETS) and not effect.instead
        shared = [spell.effects[n] for n in spell.alternatives(number) if is_asked]
        choices = [each for each in fighters.values() if any(can_target(caster, one, each) for one in shared)]
        # He is always in range of his own spell, and its target is not around himself.
        implied = {"friends": [caster.state.slug], "around": lists[-1].picked if lists else []}.get(effect.target, [])
        choices = [each for each in choices if each.state.slug not in implied]
        choices.sort(key=lambda each: each.state.side == caster.state.side)
        slugs = [each.state.slug for each in choices]
        if sent.get("targets_for") == spell.key:
            picked = [slug for slug in slugs if slug in sent.getlist(field)]
        else:
            likely = [] if effect.target == "around" else [sent.get("foe", "")]
            if effect.target == "friend":
                likely.append(caster.state.slug)
            if is_one and len(slugs) == 1:
                likely += slugs
            picked = [slug for slug in likely if slug in slugs][:1]
        wordings = enumerate(dict.fromkeys(map(target_in_words, shared)))
        legend = ", or ".join(lower_first(words) if place else words for place, words in wordings)
        lists.append(SpellTargetChoices(field, legend, is_one, choices, picked))
    return lists
