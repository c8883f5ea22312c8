"""Remembering whether a player rolls their own dice or the app's."""

from django.http import HttpRequest

from campaigns.models import Action
from pitfighter.accounts.models import DiceChoice, User


def save_dice_choice(request: HttpRequest, action: Action, *, own: bool) -> Action:
    """Notes whose dice a successful action used, and passes the action on."""
    choice = DiceChoice.OWN if own else DiceChoice.APP
    if isinstance(request.user, User) and request.user.dice != choice:
        request.user.dice = choice
        request.user.save(update_fields=["dice"])
    return action
