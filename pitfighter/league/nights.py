"""Club nights. One runs from morning to morning in the campaign's zone, so play that goes past midnight stays in it."""

from collections import Counter
from datetime import date, datetime, time, timedelta

from campaigns.models import Campaign, Phase
from campaigns.models.match import fought_at_expression

NEW_DAY_AT = time(6)


def night_of(campaign: Campaign, at: datetime) -> date:
    local = at.astimezone(campaign.zone)
    return local.date() - timedelta(days=local.time() < NEW_DAY_AT)


def time_span_of_nights(campaign: Campaign, since: date, until: date) -> tuple[datetime, datetime]:
    """When the first of these nights begins, and when the one after the last does."""
    start, end = (datetime.combine(day, NEW_DAY_AT, campaign.zone) for day in (since, until + timedelta(1)))
    return start, end


def nights_played(campaign: Campaign) -> list[tuple[date, int]]:
    """Each night on which a result stands, with its number of matches, latest first."""
    times = campaign.matches.filter(phase=Phase.SETTLED).values_list(fought_at_expression(), flat=True)
    return sorted(Counter(night_of(campaign, at) for at in times).items(), reverse=True)


def dates_in_words(since: date, until: date) -> str:
    last = f"{until.day} {until:%B %Y}"
    if since == until:
        return f"{until:%A} {last}"
    year = "" if since.year == until.year else f" {since.year}"
    return f"{since.day} {since:%B}{year} to {last}"
