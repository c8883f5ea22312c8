"""What every correction shares: its preview, its record, and the repair of the rosters that it touched.

A preview is the correction itself, carried out and rolled back, so the two cannot disagree.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from campaigns.gateway import require_organiser, run_after_service_hooks
from campaigns.models import Action, Correction, Team
from campaigns.roster import Roster, load_rosters
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.refusal import ConfirmationRequired, Refusal
from campaigns.services import careers
from pitfighter.corrections.differences import roster_differences_in_words
from pitfighter.matches.procedures.between_matches import seal_dice_and_proceed

Notes = dict[str, list[str]]


@contextmanager
def as_correction(action: Action, team_ids: Iterable[int], reason: str) -> Iterator[Notes]:
    """Yields the notes, by heading, for whatever a roster would not show."""
    require_organiser(action, "make a correction")
    preview = action.preview = ConfirmationRequired("What will happen", yes="Make this correction")
    team_ids = set(team_ids)
    before = _rosters(action, team_ids)
    notes: Notes = defaultdict(list)
    yield notes
    # Sooner than the gateway would, so that the preview's treasuries and sentence include the refunds.
    run_after_service_hooks(action)
    for roster in _rosters(action, team_ids).values():
        _repair_roster(action, before[roster.team.pk], roster)
    for roster in _rosters(action, team_ids).values():
        notes[roster.team.name] += roster_differences_in_words(before[roster.team.pk], roster)
    consequences = [(heading, lines) for heading, lines in notes.items() if lines]
    preview.warnings.insert(0, f"The log will say: “{action.sentence}”")
    preview.consequences = consequences
    Correction.objects.create(action=action, reason=reason, consequences=consequences)


def _rosters(action: Action, team_ids: set[int]) -> dict[int, Roster]:
    teams = action.campaign.teams.filter(pk__in=team_ids).select_related("owner").with_gold()
    return load_rosters(list(teams), action.campaign.rules)


def _repair_roster(action: Action, before: Roster, roster: Roster) -> None:
    for sheet in (card.sheet for card in roster.all_cards):
        if sheet.xp < 0:
            raise Refusal(f"That would leave {sheet.name} on {sheet.xp} XP. Adjust the XP first.")
        if low := [stat for stat, figure in sheet.profile.items() if figure < 0]:
            raise Refusal(f"That would leave {sheet.name} with {low[0]} below 0. Adjust it first.")
    # A leader who is back from the dead takes the lead from whoever followed him.
    leaders = sorted(
        (card for card in roster.cards if card.sheet.is_leader),
        key=lambda card: max(entry.pk for entry in card.career_entries if entry.kind == EffectKind.LEADER),
    )
    with action.attributed_to(match=None):
        for card in leaders[1:]:
            careers.hand_over_leadership(action, card.warrior, to=leaders[0].warrior)
        for card in roster.cards:
            if (captor := card.warrior.captor) and not captor.is_active:
                freed = Effect(EffectKind.FREED, f"Walks free, since {captor} have retired")
                careers.record(action, card.warrior, [freed])
    if before.is_dissolving and not roster.is_dissolving and roster.team.status == Team.Status.RETIRED:
        Team.objects.filter(pk=roster.team.pk).update(status=Team.Status.ACTIVE)
    seal_dice_and_proceed(action, roster.team)
