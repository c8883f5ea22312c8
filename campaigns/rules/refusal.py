class Refusal(Exception):
    """Why something cannot be done, in the player's words. Raised inside the gateway, it rolls everything back."""

    def __init__(self, message: str, *, field: str | None = None, forbidden: bool = False) -> None:
        super().__init__(message)
        self.field = field
        self.forbidden = forbidden


def refuse_any(problems: list[str], *, field: str | None = None) -> None:
    if problems:
        raise Refusal(" ".join(problems), field=field)
