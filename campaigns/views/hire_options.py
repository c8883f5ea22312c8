"""Whom a team can hire today, and for how much."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpRequest

from campaigns.roster import WarriorCard
from campaigns.rules import founding, roster_limits, trading
from campaigns.rules.career import EffectKind, new_sheet
from campaigns.rules.founding import Recruit
from campaigns.rules.schema import Unit
from campaigns.services import hired_swords, hiring, hiring_terms
from campaigns.services.roster_editor import RosterEditor
from campaigns.views.hired_sword_rows import DRAMATIS_PERSONAE, HiredSwordRow, hired_sword_row

LARGEST_HIRE = 10
FOUND = "Found"


class HiredSwordList(NamedTuple):
    rows: list[HiredSwordRow]

    @property
    def found_rows(self) -> list[HiredSwordRow]:
        return [row for row in self.rows if row.status == FOUND]


def reinforcement_options(request: HttpRequest, editor: RosterEditor) -> list[dict[str, Any]]:
    """The team's groups that have room for one more."""
    return [
        _hire_option(request, editor, cards[0].sheet.unit, group.slug, cards) | {"group": group}
        for group, cards in editor.roster.groups.items()
        if len(cards) < roster_limits.group_size_limit(editor.rules, unit := cards[0].sheet.unit)
        and unit.most not in (0, 1)
    ]


def unit_options_by_heading(request: HttpRequest, editor: RosterEditor) -> dict[str, list[dict[str, Any]]]:
    """By heading."""
    sections: dict[str, list[dict[str, Any]]] = {"Heroes": [], "Henchmen": []}
    for unit in editor.roster.warband.units.values():
        is_open = unit.most != 0 and editor.rules.house.allows(unit.grade)
        if is_open and not (unit.leader and hiring.why_no_new_leader(editor)):
            sections["Heroes" if unit.hero else "Henchmen"].append(_hire_option(request, editor, unit, unit.slug))
    return {heading: options for heading, options in sections.items() if options}


def hired_sword_lists(editor: RosterEditor) -> dict[str, HiredSwordList]:
    """By heading and name, after any who have just been found."""
    present = {card.sheet.unit.slug for card in editor.roster.hired_swords}
    found = {each.slug for each in editor.trading_rolls_of_kind(EffectKind.FOR_HIRE)}
    lists: dict[str, list[HiredSwordRow]] = {"Hired swords": [], DRAMATIS_PERSONAE: []}
    swords = [unit for unit in hired_swords.available_to_hire(editor).values() if unit.most != 0]
    for unit in sorted(swords, key=lambda each: (each.slug not in found, each.name)):
        status = FOUND if unit.slug in found else "In the team" if unit.slug in present else ""
        heading = DRAMATIS_PERSONAE if unit.dramatis_persona else "Hired swords"
        lists[heading].append(hired_sword_row(editor.rules, unit, status))
    return {heading: HiredSwordList(rows) for heading, rows in lists.items() if rows}


def hired_sword_option(request: HttpRequest, editor: RosterEditor, unit: Unit) -> dict[str, Any]:
    rules, roster = editor.rules, editor.roster
    followers = [rules.hired_swords[slug] for slug in dict.fromkeys(unit.brings)]
    is_present = not unit.is_follower and any(card.sheet.unit.slug == unit.slug for card in roster.hired_swords)
    return _hire_option(request, editor, unit, unit.slug) | {
        "row": hired_sword_row(rules, unit),
        "why_not": "" if is_present and not unit.must_be_found else hired_swords.why_not_for_hire(editor, unit),
        "is_present": is_present,
        "is_found": bool(editor.trading_rolls_for(EffectKind.FOR_HIRE, unit.slug)),
        "item_for_fee": rules.items[unit.fee_item]
        if unit.fee_item and hired_swords.can_pay_in_kind(roster, unit)
        else None,
        "followers": [new_sheet(rules, roster.warband, each, each.name) for each in followers],
    }


def _hire_option(
    request: HttpRequest, editor: RosterEditor, unit: Unit, key: str, members: Sequence[WarriorCard] = ()
) -> dict[str, Any]:
    """A unit to hire, or a group of `members` to add to, priced for whatever its form last sent."""
    roster, rules, data = editor.roster, editor.rules, request.POST or request.GET
    is_sent = key in (data.get("unit"), data.get("group"))
    sent = data.dict() | {"gifts": data.getlist("gifts")} if is_sent else {}
    wanted = Recruit("Anyone", str(sent.get("style", "")), gifts=tuple(data.getlist("gifts") if is_sent else ()))
    plain = new_sheet(rules, roster.warband, unit, unit.name)
    boons = {} if members else trading.boon_prices(plain, founding=False)
    wanted = replace(wanted, heirloom=next((slug for slug in boons if slug == sent.get("boon")), ""))
    recruit = founding.equip_recruit(rules, roster.warband, unit, wanted)
    largest = min(roster_limits.group_size_limit(rules, unit), unit.most or 99, LARGEST_HIRE)
    sizes = range(1, 2) if members else range(unit.mob or 1, max(largest, unit.mob) + 1)
    sheet, fee, total, kit = recruit.sheet, unit.cost, recruit.cost, None
    count = next((size for size in sizes if sent.get("count") == str(size)), sizes[0])
    free = len(editor.free_hire_rolls(unit, joins_a_group=bool(members)))
    if members:
        sheet, kit = members[0].group_sheet, editor.kit_for_recruit(members)
        fee = hiring.recruit_fee(roster, unit, sheet.xp)
        total += fee - recruit.fee + kit.cost
    savings = hiring_terms.fee_cuts_for_spare_mounts(roster, unit, max(0, count - free))
    return {
        "key": key,
        "unit": None if members else unit,
        "sent": sent,
        "sheet": sheet,
        "free": free,
        "needs_veteran": bool(members and sheet.xp and not free),
        "least": (0 if free else fee * sizes[0] - sum(savings[:1])) + (kit.cost if kit else 0),
        "total": total * count - fee * min(free, count) - sum(savings),
        "sizes": sizes,
        "kit": kit,
        "styles": trading.styles_for(sheet).values() if not members or roster.warband.mixed_groups else (),
        "gifts": trading.gifts_in_table(rules, unit.gifts).values(),
        "boons": [(rules.items[slug], price) for slug, price in boons.items()],
        "savings": savings,
        "veteran_xp": trading.veteran_xp_needed(sheet),
        "no_room": hiring_terms.list_rule_problems(editor, plain) + roster.hiring_problems([plain] * sizes[0]),
        "walks_out": [card.warrior for card in roster.warriors_who_shun(sheet)],
    }
