"""A bounty hunter's mark: naming him before the fight, and what he fetches after it."""

from collections.abc import Mapping

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import Dice, Option, Script, choose, roll
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.words import gc

# The trait is also a tag of the fighter.
TAKES_BOUNTIES = shipped_slug("traits", "takes-bounties")


def choose_bounty_target(hunter: str, heroes: Mapping[str, str]) -> Script[str]:
    options = [*(Option(key, name) for key, name in heroes.items()), Option("nobody", "Nobody")]
    return choose("mark", f"Whom is {hunter} after? His owner picks.", options)


def collect_bounty(mark: str, value: int, *, won: bool) -> Script[list[Effect]]:
    effects = [Effect(EffectKind.GOLD, f"Half the bounty on {mark}: {gc(value // 2)}", "captive", value // 2)]
    if won:
        xp = yield from roll("bounty-xp", f"How much XP for bringing in {mark}?", Dice(sides=3))
        effects.append(Effect(EffectKind.BONUS_XP, f"Brought in {mark}: +{xp} XP", amount=xp))
    return effects
