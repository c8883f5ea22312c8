"""Which combat rules a simulated fight plays. A word that the vocabulary gains is left out until it is added here."""

from campaigns.rules.combat.vocabulary.coverage import INITIATIVE, LEADERSHIP
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule

_FACTS = "charging charged opening outnumbered fresh blow throw fall spell magic fire poison coated wounded down"
_TESTS = " ".join((*LEADERSHIP, *INITIATIVE))
# The words that are played, by their field.
PLAYED = {
    "when": f"{_FACTS} foe-down foe-stronger",
    "unless": f"{_FACTS} foe-down foe-stronger diving engaged",
    "to": "foe team team-always",
    "on": "round attack hit harmless-hit fumble struck parry wounded charge charging shooting turn-start turn-end",
    "add": "M WS BS S T W I A Ld attacks hit strength wound critical pierce armour injury parry range leader-range "
    f"climb-height safe-fall charge charge-die second-try throws cast {_TESTS}",
    "reroll": f"hit wound armour parry injury cast any {_TESTS}",
    "save": "armour unmodified ward regrowth hit stun critical injury spell prayer dispel",
    "has": "fear frenzy hatred stupidity animosity parry buckler concussion sixes-wound barrage whipcrack strike-first "
    "strike-last magic fire poison must-charge bear-hug rot fights-on cold-blooded",
    "cannot": "attack parry wound critical throw climb move run charge cast use-both-hands hold-shield add-shield",
    "rout": "no-casualty left-out not-on-his-ld",
    "inflicts": "knocked-down stunned netted wound injury alight fleeing healed broken",
}
# The fields that are played whatever they hold.
ALWAYS_PLAYED = """tick wielding beside having not_having against not_against lasts once per up_to set times needs
    reroll_successes passes injury_chart wounds immune ignores tags pairs_with spare_hand borrows_ld extra_attack
    single_attack natural_weapon one_attack missile hits roll roll_up_to roll_over test passing ends_on
    down_to by_hand""".split()  # noqa: SIM905
# But for these words.
NOT_PLAYED = {("passes", "any"), ("per", "time")}


def is_played(held: FighterRule) -> bool:
    if not held.terms.isdisjoint(NOT_PLAYED) or (held.on and held.rule.to == "team"):
        return False
    return all(map(is_played, held.attack.rules if held.attack else ())) and all(
        field in ALWAYS_PLAYED or (field in PLAYED and word in ("", *PLAYED[field].split()))
        for field, word in held.terms
    )
