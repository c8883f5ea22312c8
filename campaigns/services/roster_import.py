"""Bringing in a team that was kept somewhere else."""

from collections.abc import Sequence

from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, CareerEntry, Group, LedgerEntry, LedgerReason, Member, Team, Warrior
from campaigns.models.ledger import LARGEST_AMOUNT
from campaigns.rules.career import Effect, EffectKind, base_rating
from campaigns.rules.founding import TeamPlan
from campaigns.rules.refusal import Refusal, refuse_if_problems
from campaigns.rules.roster_import.imported_roster import AS_WRITTEN, ImportedRoster
from campaigns.rules.trading import BoughtItem
from campaigns.rules.words import counted, gc
from campaigns.services import hiring, teams
from campaigns.services.roster_editor import allow_breaches
from campaigns.stale_forms import require_unchanged


@service(ActionKind.IMPORT_TEAM)
def import_team(
    action: Action, *, owner: Member, imported: ImportedRoster, name: str, gold: int, colour: str, emblem: str
) -> None:
    require_can_act_for(action, owner)
    # The file was read before the lock was taken, so the rules may have changed since.
    news = "The campaign's rules have changed. Check the preview again, and then bring the team in."
    require_unchanged(action, news, rules=action.campaign.edits_id)
    news = "The preview now follows your changes. Check it, and then bring the team in."
    require_unchanged(action, news, team=imported.content)
    refuse_if_problems(imported.problems)
    lines = [*imported.ledger, (LedgerReason.ADJUSTMENT, gold - imported.gold, "Changed as the team came in")]
    if len(imported.ledger) == 1:
        lines = [(LedgerReason.PURSE, gold, imported.ledger[0][2])]
    turnover = sum(abs(amount) for _, amount, _ in lines)
    if turnover > 1000 * LARGEST_AMOUNT or any(reason not in LedgerReason.values for reason, _, _ in lines):
        raise Refusal("The ledger in that file is not one that this app could have written.")
    plan = TeamPlan(name, colour, emblem, warband=imported.warband.slug)
    team = teams.create_team(action, owner, plan, gold, needs_approval=True)
    if imported.warband.slug == AS_WRITTEN:
        team.own_list = imported.warband.name
        team.save()
    LedgerEntry.objects.bulk_create(
        LedgerEntry(team=team, action=action, reason=reason, amount=amount, text=text)
        for reason, amount, text in lines
        if amount
    )
    changed = [f"The file gave {gc(imported.gold)}, which was changed to {gc(gold)}."] if gold != imported.gold else []
    _store(action, team, imported, [Effect(EffectKind.NOTE, note) for note in (*changed, *imported.notes)])
    allow_breaches(team, imported.breaches)
    warriors = counted(imported.size, "warrior")
    action.say(f"{owner} brought in {team}: {warriors}, rated {imported.rating}, with {gc(gold)}.")
    if not team.is_active:
        action.say("An organiser must approve it.")


def _store(action: Action, team: Team, imported: ImportedRoster, notes: Sequence[Effect]) -> None:
    """Saves the imported roster in bulk, to hold the lock briefly. No imported career entry moves gold or gear."""

    def career(effects: Sequence[Effect], **holder: Warrior | Group) -> list[CareerEntry]:
        return [CareerEntry(team_id=team.pk, action_id=action.pk, **holder, **vars(effect)) for effect in effects]

    groups, warriors, entries = [], [], career(imported.career)
    kits: list[tuple[Warrior | None, Sequence[BoughtItem]]] = [(None, imported.stash)]
    for squad in imported.groups:
        group = None if squad.shared is None else Group(team=team, name=squad.name, unit=squad.unit.slug)
        if group:
            groups.append(group)
            entries += career(squad.shared or (), group=group)
        for member in squad.members:
            hired_as, rating = squad.unit.as_stored_copy(), base_rating(imported.rules, squad.unit)
            warrior = Warrior(
                team=team, group=group, name=member.name, hired_as=hired_as, base_rating=rating, fee=0, hired_in=action
            )
            warrior.apply_career(own := career(member.career, warrior=warrior), captors=())
            warriors.append(warrior)
            entries += own
            kits.append((warrior, member.gear))
    Group.objects.bulk_create(groups)
    Warrior.objects.bulk_create(warriors)
    CareerEntry.objects.bulk_create([*entries, *career(notes)])
    for carrier, pieces in kits:
        hiring.create_gear(action, team, carrier, pieces)
