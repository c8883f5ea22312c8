"""Whether the High Matriarch comes to a team's aid."""

from campaigns.rules.dice import Script, roll_at_most
from campaigns.rules.hired_swords.charts import SWORD_FIGURES
from campaigns.rules.rulebook import shipped_slug

# The trait is also a tag of the fighter.
AIDS_THE_WEAK = shipped_slug("traits", "aids-the-weak")


def roll_for_aid(name: str, gap: int) -> Script[bool]:
    """`gap` is how far the best opponent's rating is above her team's without her."""
    needs = min((score for least, score in SWORD_FIGURES.aid.items() if gap >= least), default=0)
    prompt = f"The enemy is rated {gap} higher. Does {name} come?"
    return bool(needs) and not (yield from roll_at_most("aid", prompt, needs - 1, "She stays away", "She fights"))
