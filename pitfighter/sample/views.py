from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.models import Game, Member
from campaigns.models.base import new_token
from campaigns.rules.refusal import Refusal
from campaigns.services.people import lock_account
from campaigns.views.pages import redirect_or_redraw
from pitfighter.accounts.models import User
from pitfighter.jobs import services as jobs
from pitfighter.jobs.models import UNDER_WAY


@require_POST
def open_or_build_sample(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    seats = Member.objects.seats_of(request.user.pk).filter(campaign__is_sample=True, campaign__game=Game.MORDHEIM)
    if seat := seats.first():
        return redirect_or_redraw(request, seat.campaign)
    try:
        with transaction.atomic():
            lock_account(request.user)
            job = request.user.jobs.filter(kind="sample", state__in=UNDER_WAY).first()
            title = "Playing out a sample league"
            job = job or jobs.start_job("sample", user=request.user, key=new_token(), title=title)
        return redirect_or_redraw(request, job)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect_or_redraw(request, "home")
