from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.rules.refusal import Refusal


class RollForm(PageForm):
    task = fields.CharField()
    everyone = fields.BooleanField(required=False)


class DiceOrChoiceForm(PageForm):
    task = fields.CharField()
    choice = fields.CharField(required=False)
    die1, die2, die3, die4, die5 = (fields.die_field() for _ in range(5))

    def reply(self) -> list[int] | str:
        faces = [face for face in (self.die1, self.die2, self.die3, self.die4, self.die5) if face is not None]
        if not (self.choice or faces):
            raise Refusal("Tap what you rolled, or make a choice, first.")
        return self.choice or faces
