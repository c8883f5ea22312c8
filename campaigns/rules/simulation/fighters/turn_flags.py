"""What is so for a fighter in this turn. His `situation` is a sum of these bits, which is a quick cache key."""

from campaigns.rules.combat.melee import attack

CHARGING = 1 << 0
CHARGED = 1 << 1
# He was charged when he was already fighting.
CHARGED_AGAIN = 1 << 2
# He has tested for being charged by a foe who causes fear, and he has failed.
TESTED_FOR_FEAR = 1 << 3
AFRAID = 1 << 4
OUTNUMBERED = 1 << 5
# His second weapon parried in the last turn, and cannot attack.
OUT_OF_POSITION = 1 << 6
STOOD_UP = 1 << 7
HAD_CRITICAL = 1 << 8
# From animosity.
RUSHING = 1 << 9

BEARS_ON_ORDER = CHARGING | CHARGED | CHARGED_AGAIN | STOOD_UP
MOMENTS = {CHARGING: "charging", CHARGED: "charged", AFRAID: attack.AFRAID, OUTNUMBERED: "outnumbered"}


def condition_words(situation: int) -> list[str]:
    """In the referee's words."""
    return [word for bit, word in MOMENTS.items() if situation & bit]
