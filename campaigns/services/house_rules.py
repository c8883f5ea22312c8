"""Changing a campaign's rules. Each change is a new Ruleset, and the Action's sentence says what it was."""

from django.db.models import Q

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind, Campaign, Gear, Ruleset, Team, Warrior
from campaigns.models.ruleset import ruleset_data
from campaigns.roster import load_rosters
from campaigns.rules import edits as overlay
from campaigns.rules.career import EffectKind
from campaigns.rules.carrying import ERRATA
from campaigns.rules.descriptions.changes import rule_changes
from campaigns.rules.edits import Edits
from campaigns.rules.inherited_combat_rules import without_shipped_combat
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import HouseRules, Unit, Warband
from campaigns.rules.words import gc
from campaigns.services.roster_editor import allow_breaches
from campaigns.stale_forms import require_unchanged

PRESETS: dict[str, tuple[str, Edits]] = {
    "book": ("By the book", {}),
    "tame": ("Tame the bookmaker", {"owner_maximum": 50}),
    "fair": ("A fair bookmaker", {"fair_odds": True}),
}
NO_UNDO = "This cannot be undone. The log would say:"


def preset_in_words(key: str) -> str:
    name, edits = PRESETS[key]
    if edits.get("fair_odds"):
        return f"{name}: the odds follow each team's chance of winning"
    most = edits.get("owner_maximum")
    return f"{name}: an owner can stake {f'up to {gc(most)}' if most else 'any amount'}"


def preset_in_force(house: HouseRules) -> str | None:
    printed = shipped_rules().house
    return next((key for key, (_, edits) in PRESETS.items() if house == printed.model_copy(update=edits)), None)


@service(ActionKind.EDIT_RULES)
def edit_rules(action: Action, *, edits: Edits, replacing: bool = False, ask: bool = False) -> None:
    """Saves edits. House rules replace the old ones. Anything else is added, or replaces the entry of its slug.

    `replacing` is for a form that sends back fields that nobody touched, and so could undo another's change.
    `ask` is for a file or a preset, whose sender cannot see what it would replace.
    """
    require_organiser(action, "change the rules")
    campaign = action.campaign
    before = campaign.rules
    kept = overlay.with_parts_prices(ruleset_data(campaign.edits_id), before)
    if "house" in edits:
        kept.pop("house", None)
    merged = overlay.merge_edits(kept, edits)
    after = overlay.edited_rules(merged)
    if "lores" in edits:
        merged = overlay.with_spell_slugs(merged, before, after)
        after = overlay.edited_rules(merged)
    overlay.require_own_slugs(before, after)
    warriors = Warrior.objects.filter(team__campaign=campaign)
    overlay.require_compatible_with_rosters(before, after, lambda race: warriors.filter(hired_as__race=race).exists())
    changed = list(rule_changes(before, after))
    if not changed:
        raise Refusal("That changes nothing: those are the rules already.")
    sentence = " ".join(change.sentence for change in changed)
    if replacing:
        news = f"The rules changed while this page was open. Saving it now would do this: {sentence}"
        require_unchanged(action, f"{news} Reload to see them as they are, or save again.", rules=campaign.edits_id)
    if ask and not all(change.is_addition for change in changed):
        lines = [change.sentence for change in sorted(changed, key=lambda change: change.is_addition)]
        ask_to_confirm(action, "Replace rules that you already have?", NO_UNDO, *lines, yes="Replace them")
    if "house" in merged:
        # Only what differs is kept, so that the rest goes on following the shipped data.
        printed = shipped_rules().house.as_data()
        merged["house"] = {name: value for name, value in after.house.as_data().items() if value != printed[name]}
    _allow_new_breaches(campaign, before, after)
    campaign.edits = Ruleset.for_data(without_shipped_combat(overlay.with_parts_prices(merged, after)))
    campaign.save(update_fields=["edits"])
    action.say(sentence)


def _allow_new_breaches(campaign: Campaign, before: Rulebook, after: Rulebook) -> None:
    """Allows each team the limits that it breaks only because the rules have changed."""
    rosters = load_rosters(_teams_affected(campaign, before, after), after)
    breaking = [roster for roster in rosters.values() if roster.breaches]
    earlier = load_rosters([roster.team for roster in breaking], before)
    for roster in breaking:
        if new := [breach for breach in roster.breaches if breach not in earlier[roster.team.pk].breaches]:
            allow_breaches(roster.team, new)


def _teams_affected(campaign: Campaign, before: Rulebook, after: Rulebook) -> list[Team]:
    """The teams whose limits the edit could change. Reading every roster would hold the lock for seconds.

    A roster's limits rest on its list, the hired swords open to it, and the tags of its spells. Only the wording of
    skills and gifts can change. Gear keeps its own copy of its item, and asks the rules only whether that is among
    the goods, for its errata, for how it is held, and for the name of an item that it needs.
    """
    teams = campaign.teams.exclude(warband="")
    goods = [slug for slug, item in after.goods.items() if item != before.goods.get(slug)]
    looked_up = [slug for slug in goods if slug in ERRATA or slug not in before.goods]
    regripped = [
        slug for slug in goods if slug in before.goods and after.goods[slug].weapon != before.goods[slug].weapon
    ]
    is_changed = Q(item__in=[*looked_up, *regripped]) | Q(bought_as__base__in=regripped) | Q(bought_as__needs__in=goods)
    gear = Gear.objects.filter(is_changed, team__in=teams, lost_in=None)
    affected = set(gear.values_list("team", flat=True))
    if before.lores != after.lores:
        affected.update(teams.filter(career__kind=EffectKind.SPELL).values_list("pk", flat=True))

    def hiring_list(team: Team, rules: Rulebook) -> tuple[Warband, dict[str, Unit]]:
        warband = team.warband_in(rules)
        return warband, rules.hireable_units(warband)

    return [team for team in teams if team.pk in affected or hiring_list(team, before) != hiring_list(team, after)]
