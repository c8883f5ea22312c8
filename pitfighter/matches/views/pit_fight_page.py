"""What the pages of a match in the arena have in common. A street battle has none of them."""

from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Match
from campaigns.views.pages import Page
from pitfighter.matches.details import MatchDetails


class PitFightPage(Page):
    def __init__(self, request: HttpRequest, slug: str) -> None:
        super().__init__(request, matches__slug=slug)
        self.slug = slug

    @cached_property
    def match(self) -> Match:
        return get_object_or_404(self.campaign.matches.excluding_street_battles(), slug=self.slug)

    @cached_property
    def details(self) -> MatchDetails:
        return MatchDetails(self.match)

    def require_may_run_match(self, to: str) -> None:
        if not self.details.may_run_match(self.member):
            raise PermissionDenied(f"Only an owner with a team in this match, or an organiser, can {to}.")
