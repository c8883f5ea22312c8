"""Weapons that take their victims alive."""

from campaigns.rules.career import WarriorSheet
from campaigns.rules.dice import Option, Script, ask_to_vouch, choose, roll_at_most
from campaigns.rules.schema import Capture

# The tag of a fighter who goes into a match with his list's weapon for this, and any cage that it needs.
CAPTURES = "captures"


def can_be_caught(capture: Capture, victim: WarriorSheet) -> bool:
    suits = not capture.only or not victim.labels.isdisjoint(capture.only)
    return suits and victim.labels.isdisjoint(capture.barred) and not victim.stays_one_match


def ask_if_caught(capture: Capture, victim: WarriorSheet, striker: str) -> Script[bool]:
    """The result does not say which weapon felled him, so his owner does. A denial needs a witness."""
    weapon = f"{striker}'s {victim.rules.items[capture.weapon].name.lower()}"
    then = f"Captured on a {capture.on}+" if capture.on > 1 else "Captured, with no injury roll"
    options = [Option("yes", "Yes", then), Option("no", "No, with something else", "An opponent confirms it")]
    while (yield from choose("caught", f"Was {victim.name} taken with {weapon}?", options)) == "no":
        if (yield from ask_to_vouch(f"{victim.name} was not taken with {weapon}. Is that right?")):
            return False
    if capture.on == 1:
        return True
    prompt = f"Is {victim.name} carried off?"
    return not (yield from roll_at_most("carried-off", prompt, capture.on - 1, "Rolls for injury", "Captured"))
