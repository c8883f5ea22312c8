"""An injury roll that a correction makes due."""

from campaigns.models import Entrant, Fighter, Step


def make_injury_roll_due(entrant: Entrant, fighter: Fighter) -> list[str]:
    if entrant.step in (Step.WINNINGS, Step.INJURIES):
        return [f"{fighter} will roll in the injuries step."]
    if entrant.match.is_exhibition:
        return []
    Fighter.objects.filter(pk=fighter.pk).update(owes_injury=True)
    Entrant.objects.filter(pk=entrant.pk).update(reopened=True)
    return [f"{fighter} rolls for injury now, and earns the XP from {entrant.match} if he lives."]
