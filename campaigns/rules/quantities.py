"""Rolling a quantity that the data writes as dice, such as D3+1."""

from campaigns.rules.dice import Dice, Script, roll, roll_d3
from campaigns.rules.schema.exploration import RolledAmount

D3 = RolledAmount.model_validate("D3")


def roll_quantity(what: str, prompt: str, quantity: RolledAmount) -> Script[int]:
    def amount(total: int) -> int:
        return total * quantity.times + quantity.plus

    name, prompt = f"{what}:{quantity}", f"{prompt} {quantity}"
    if quantity.sides == 3:
        return amount((yield from roll_d3(name, prompt, lambda d3: str(amount(d3)))))
    if quantity.dice:
        return amount((yield from roll(name, prompt, Dice(quantity.dice))))
    return quantity.plus
