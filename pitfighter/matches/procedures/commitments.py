"""When an optional task must be finished, so that nobody can walk away from a bad first die.

Any other optional task has only one die, or loses its chance by being left, as a search for a rare item does.
"""

from campaigns.models import Answer, TaskKind
from campaigns.models.kinds import task_kind

# The last part of the key of the errand that only buys, and so can be left.
MARKET = "market"


def makes_task_compulsory(answer: Answer) -> bool:
    match task_kind(answer.task):
        case TaskKind.VENTURE:
            return True
        case TaskKind.IN_THE_PIT:
            return answer.by_witness and answer.choice == "yes"
        case TaskKind.CAPTIVE_FATE | TaskKind.DRAG_OFF | TaskKind.STUDY:
            return bool(answer.faces)
        case TaskKind.ERRAND:
            return bool(answer.faces) and not answer.task.endswith(f":{MARKET}")
        case TaskKind.SEARCH:
            # A ritual's price is rolled first, and is owed whatever comes. Any other search ends with its price.
            return answer.question == "price"
    return False
