"""Making a call to the referee, and reading what it asks."""

from campaigns.models import RefereeCall
from pitfighter.matches.ringside import referee
from pitfighter.matches.ringside.call_details import CallDetails
from tests.table import sequence


def call(table, match, who, foe, **terms):
    who, foe = (match.fighters.get(name=name).slug for name in (who, foe))
    made = referee.make_call(table.as_organiser(), match=match, details=CallDetails(who=who, foe=foe, **terms))
    return RefereeCall.objects.get(action=made)


def asked(of):
    return sequence(of).next_question().question.prompt
