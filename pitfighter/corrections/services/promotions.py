"""A henchman who took over from a lost hero, when a correction brings that hero back."""

from campaigns.models import Action, CareerEntry, Match, TaskKind
from campaigns.rules.career import EffectKind
from pitfighter.corrections.services.preview import Notes
from pitfighter.corrections.services.undo import Undoable


def reverse_promotions(action: Action, match: Match, notes: Notes) -> None:
    """He goes back to his group, unless something has been built on his promotion."""
    losses = match.career_entries.filter(kind=EffectKind.GONE, voided_in=action, warrior__fate="", for_show=False)
    heroes = {TaskKind.PROMOTION.key(slug): name for slug, name in losses.values_list("warrior__slug", "warrior__name")}
    promotions = CareerEntry.objects.in_force().filter(kind=EffectKind.PROMOTED, task__in=heroes)
    for entry in promotions.select_related("action", "team", "warrior"):
        promotion = Undoable(entry.action, entry.task)
        if promotion.dependent_actions or promotion.matches_newcomers_fought:
            stays = f"{entry.warrior} has done too much since to step down, and keeps the gear of {heroes[entry.task]}."
            notes[entry.team.name].append(stays)
        else:
            promotion.void_entries(action)
