"""Rolling a quantity that the data writes as dice, such as D3+1."""

from campaigns.rules.dice import D6, Dice, PlainChartRow, Script, roll
from campaigns.rules.schema.exploration import RolledAmount

D3 = RolledAmount.model_validate("D3")


def roll_quantity(what: str, prompt: str, quantity: RolledAmount) -> Script[int]:
    name, total = f"{what}:{quantity}", 0
    if quantity.sides == 3:
        chart = [PlainChartRow((2 * n - 1, 2 * n), str(n * quantity.times + quantity.plus)) for n in (1, 2, 3)]
        total = ((yield from roll(name, f"{prompt} {quantity}", D6, chart)) + 1) // 2
    elif quantity.dice:
        total = yield from roll(name, f"{prompt} {quantity}", Dice(quantity.dice))
    return total * quantity.times + quantity.plus
