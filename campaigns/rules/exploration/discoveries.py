"""What a team has learnt or done in the city that still counts, read from its career."""

from collections import Counter
from collections.abc import Callable, Iterable

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.exploration.chart import CHART
from campaigns.rules.schema.exploration import Discovery


def discoveries_held(career: Iterable[Effect]) -> list[Discovery]:
    """Each as often as it is held. One that was used and has since been struck out is not owed."""
    held: Counter[str] = Counter()
    for effect in career:
        if effect.kind == EffectKind.DISCOVERY and effect.slug in CHART.discoveries:
            held[effect.slug] = max(0, held[effect.slug] + (1 if effect.amount > 0 else -1))
    discoveries = []
    for slug, times in held.items():
        discovery = CHART.discoveries[slug]
        discoveries += [discovery] * (min(times, 1) if discovery.until == "for-good" else times)
    return discoveries


def use_up_discoveries(held: Iterable[Discovery], has_ended: Callable[[Discovery], bool]) -> list[Effect]:
    return [Effect(EffectKind.DISCOVERY, slug=each.slug, amount=-1) for each in held if has_ended(each)]
