"""Two rules that are settled round a fight: a bounty hunter's mark, and whether the High Matriarch comes."""

from collections.abc import Mapping

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import Dice, Option, Script, choose, roll, roll_at_most
from campaigns.rules.hired_swords.charts import SWORD_FIGURES
from campaigns.rules.rulebook import shipped_slug
from campaigns.rules.words import gc

# These traits are also tags of the fighter.
TAKES_BOUNTIES, AIDS_THE_WEAK = shipped_slug("traits", "takes-bounties"), shipped_slug("traits", "aids-the-weak")


def name_the_mark(hunter: str, heroes: Mapping[str, str]) -> Script[str]:
    options = [*(Option(key, name) for key, name in heroes.items()), Option("nobody", "Nobody")]
    return choose("mark", f"Whom is {hunter} after? His owner picks.", options)


def collect_bounty(mark: str, value: int, *, won: bool) -> Script[list[Effect]]:
    effects = [Effect(EffectKind.GOLD, f"Half the bounty on {mark}: {gc(value // 2)}", "captive", value // 2)]
    if won:
        xp = yield from roll("bounty-xp", f"How much XP for bringing in {mark}?", Dice(sides=3))
        effects.append(Effect(EffectKind.BONUS_XP, f"Brought in {mark}: +{xp} XP", amount=xp))
    return effects


def comes_to_aid(name: str, gap: int) -> Script[bool]:
    """`gap` is how far the best opponent's rating is above her team's without her."""
    needs = min((score for least, score in SWORD_FIGURES.aid.items() if gap >= least), default=0)
    prompt = f"The enemy is rated {gap} higher. Does {name} come?"
    return bool(needs) and not (yield from roll_at_most("aid", prompt, needs - 1, "She stays away", "She fights"))
