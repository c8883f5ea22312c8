"""The exceptions by which a service says no, or asks first."""


class Refusal(Exception):
    """Why something cannot be done, in the player's words. Raised inside the gateway, it rolls everything back."""

    def __init__(self, message: str, *, field: str | None = None, forbidden: bool = False) -> None:
        super().__init__(message)
        self.field = field
        self.forbidden = forbidden


Consequences = list[tuple[str, list[str]]]


class OutOfDate(Refusal):
    """These facts have changed since the form was drawn."""

    def __init__(self, news: str, facts: list[str]) -> None:
        super().__init__(news)
        self.facts = facts


class ConfirmationRequired(Refusal):
    """An action has been tried and rolled back. Sent again with this `digest`, it goes through."""

    def __init__(self, question: str, yes: str) -> None:
        super().__init__(question)
        # The words on the confirming button.
        self.yes = yes
        self.warnings: list[str] = []
        # What a correction would change, under headings.
        self.consequences: Consequences = []
        self.digest = ""


def refuse_if_problems(problems: list[str], *, field: str | None = None) -> None:
    if problems:
        raise Refusal(" ".join(problems), field=field)
