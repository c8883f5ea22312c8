"""What every page inside a campaign has in common.

A page posts to its own address, and each form names its verb in a hidden `do` field. For each verb, the view tells
`page.on` which form checks it and which service to call. After a refusal the page is rendered with what was typed.
"""

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core import paginator
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render, resolve_url
from django.utils import timezone
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRedirect

from campaigns.forms.base import PageForm
from campaigns.gateway import Actor
from campaigns.middleware import stop_if_unchanged
from campaigns.models import Action, Campaign, Game, Member
from campaigns.rules.refusal import ConfirmationRequired, OutOfDate, Refusal
from campaigns.stale_forms import PREFIX

F = TypeVar("F", bound=PageForm)
PAGE_LENGTH = 30


class FormHandler(NamedTuple):
    form: type[PageForm]
    call: Callable[[Any], Action]
    quiet: bool


class Page:
    # The games whose campaigns have this kind of page.
    games: Sequence[Game] = (Game.MORDHEIM,)

    def __init__(self, request: HttpRequest, **in_campaign: str) -> None:
        """`in_campaign` is a lookup for the campaign. A non-member gets 404, and a poll with no news gets 204."""
        lookup = {f"campaign__{path}": value for path, value in in_campaign.items()}
        self.request = request
        self.member = self.find_seat(Member.objects.seats_of(request.user.pk).filter(**lookup))
        self.campaign = self.member.campaign
        if self.campaign.game not in self.games:
            raise Http404
        stop_if_unchanged(request, self.campaign.revision)
        self.archived = self.campaign.state == Campaign.State.ARCHIVED
        self.handlers: dict[str, FormHandler] = {}
        self.posted_form: PageForm | None = None
        self.preview: ConfirmationRequired | None = None
        # Which of the posted form's `shown_` facts were out of date, if it was refused for that.
        self.changed_facts: list[str] = []
        self.status = 200

    def find_seat(self, seats: QuerySet[Member]) -> Member:
        return get_object_or_404(seats)

    def query_param(self, name: str) -> str:
        return query_param(self.request, name)

    def require_can_act_for(self, owner: Member) -> None:
        if not self.member.may_act_for(owner.pk):
            raise PermissionDenied(f"Only {owner.name} or {self.campaign.organiser_title} can do that.")

    def require_organiser(self, to: str) -> None:
        if not self.member.is_organiser:
            raise PermissionDenied(f"Only {self.campaign.organiser_title} can {to}.")

    def on(self, verb: str, form: type[F], call: Callable[[F], Action]) -> None:
        """When `verb` is posted and `form` is valid, `submit` makes this call and shows a notice of what it did."""
        self.handlers[verb] = FormHandler(form, call, quiet=False)

    def on_quietly(self, verb: str, form: type[F], call: Callable[[F], Action]) -> None:
        """Like `on` but with no notice, for where the page itself shows what happened."""
        self.handlers[verb] = FormHandler(form, call, quiet=True)

    def submit(self) -> Action | None:
        """Runs the posted verb's handler. None means that nothing was posted, or that the page must say why not."""
        if self.request.method != "POST":
            return None
        data = self.request.POST
        handler = self.handlers.get(data.get("do", ""))
        form = (handler.form if handler else PageForm)(data, self.request.FILES, campaign=self.campaign)
        self.posted_form, self.status = form, 422
        try:
            if handler is None or not re.fullmatch("[0-9a-f]{32}", data.get("key", "")):
                raise Refusal("That form did not arrive whole. Please send it again.")
            if not form.is_valid():
                return None
            form.actor = Actor(self.member, data["key"], _digest(self.request), shown=shown_facts(data))
            action = handler.call(form)
        except ConfirmationRequired as preview:
            self.preview, self.status = preview, 200
            return None
        except Refusal as refusal:
            add_refusal_to_form(form, refusal)
            self.changed_facts = refusal.facts if isinstance(refusal, OutOfDate) else []
            self.status = 403 if refusal.forbidden else 422
            return None
        if not handler.quiet:
            messages.success(self.request, action.sentence)
        return action

    def form(self, kind: type[F], /, **initial: Any) -> F:
        """The form as it was sent if it has just been refused, and otherwise a fresh one."""
        return self.posted_form if type(self.posted_form) is kind else kind(campaign=self.campaign, initial=initial)

    def redirect(self, to: Any = None) -> HttpResponse:
        # The page that would have shown a refusal has gone, as the tracker does once there is a result.
        for problem in self.problems:
            messages.error(self.request, f"Too late, so that was not done. {problem}")
        return redirect_or_redraw(self.request, to)

    @property
    def problems(self) -> list[str]:
        by_field = self.posted_form.errors if self.posted_form else {}
        return [str(problem) for errors in by_field.values() for problem in errors]

    def render(self, template: str, context: Mapping[str, Any]) -> HttpResponse:
        common = {
            "member": self.member,
            "campaign": self.campaign,
            "game": self.campaign.game,
            "archived": self.archived,
            # Whether to offer what only an organiser can change.
            "organising": self.member.is_organiser and not self.archived,
            "problems": self.problems,
            "preview": self.preview,
            "changed_facts": self.changed_facts,
        }
        with timezone.override(self.campaign.zone):
            return render(self.request, template, {**common, **context}, status=self.status)


class EitherGamePage(Page):
    """A page that both Mordheim and 5th edition campaigns have."""

    games = tuple(Game)


def redirect_or_redraw(request: HttpRequest, to: Any = None) -> HttpResponse:
    """Redirects to another page, which htmx loads in full, or with no `to` to this one, which htmx redraws."""
    here = request.get_full_path()
    url = resolve_url(to) if to else here
    return HttpResponseClientRedirect(url) if url != here and "HX-Request" in request.headers else redirect(url)


def query_param(request: HttpRequest, name: str) -> str:
    """A value from the query string, less any character that a slug or key cannot have."""
    return re.sub(r"[^\w:-]", "", request.GET.get(name, ""))


def attachment_response(filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content_type=content_type, headers={"Content-Disposition": disposition})


def _digest(request: HttpRequest) -> str:
    """A hash of what was entered, which a retry repeats. The `shown_` facts are left out: a poll may update them."""
    content = sorted(entry for entry in request.POST.lists() if not entry[0].startswith(("csrf", PREFIX)))
    files = [(file.name, file.size) for _, chosen in request.FILES.lists() for file in chosen]
    return hashlib.sha256(json.dumps([request.path, content, *files]).encode()).hexdigest()


def shown_facts(data: QueryDict) -> dict[str, str]:
    return {name.removeprefix(PREFIX): str(data[name]) for name in data if name.startswith(PREFIX)}


def add_refusal_to_form(form: forms.BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


def post_data(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def paged(request: HttpRequest, rows: Any, number: str | None = None) -> paginator.Page:
    return paginator.Paginator(rows, PAGE_LENGTH).get_page(number or request.GET.get("page"))


def wants_fragment(request: HttpRequest, fragment: str) -> bool:
    """Whether htmx is asking for just the element with this id."""
    return request.headers.get("HX-Target") == fragment


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address to hand to somebody else, whose phone cannot reach this machine's localhost."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)
