"""What the pages of a match in the arena have in common. A street battle has none of them."""

from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Match
from campaigns.views.pages import Page
from pitfighter.matches.details import MatchDetails
from pitfighter.matches.services.phases import why_not_run_match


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
        if why_not := why_not_run_match(self.member, self.details.book.entrants, to):
            raise PermissionDenied(why_not)
