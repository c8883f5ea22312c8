from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.forms.base import OnOffForm, PageForm
from campaigns.forms.people import GuestForm, NewCampaignForm, RenameSeatForm, SeatOnOffForm
from campaigns.models.base import new_token
from campaigns.services import people
from campaigns.views.pages import EitherGamePage, paged, post_data, shareable_url


def new_campaign_page(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(post_data(request), initial={"key": new_token(), "your_name": request.user.get_username()})
    if form.is_valid():
        member = people.start_campaign(
            user=request.user,
            name=form.name,
            time_zone=form.time_zone,
            game=form.game,
            preset=form.bookmaker,
            your_name=form.your_name,
            key=form.key,
        )
        return redirect(member.campaign)
    return render(request, "campaigns/new.html", {"form": form})


def people_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = EitherGamePage(request, slug=slug)
    page.on("invite", OnOffForm, lambda f: people.set_invite(f.actor, on=f.on))
    page.on("add_guest", GuestForm, lambda f: people.add_guest(f.actor, name=f.name))
    page.on("offer_seat", SeatOnOffForm, lambda f: people.offer_seat(f.actor, seat=f.seat, on=f.on))
    page.on("organiser", SeatOnOffForm, lambda f: people.set_organiser(f.actor, seat=f.seat, on=f.on))
    page.on("rename", RenameSeatForm, lambda f: people.rename_seat(f.actor, seat=f.seat, name=f.name))
    page.on("leave", PageForm, lambda f: people.leave_campaign(f.actor))
    if page.submit():
        return page.redirect("home" if request.POST["do"] == "leave" else None)

    def link(route: str, token: str) -> str:
        return shareable_url(request, reverse(route, args=[token])) if token and page.member.is_organiser else ""

    seats = paged(request, page.campaign.members.people().select_related("user").prefetch_related("teams"))
    invite = link("invite", page.campaign.invite_token)
    context = {
        "seats": [(seat, link("claim", seat.claim_token)) for seat in seats],
        "seats_page": seats,
        "invite": invite,
        "local_only": invite.startswith(("http://127.0.0.1", "http://localhost")),
        "guest_form": page.form(GuestForm),
        "renaming": page.form(RenameSeatForm),
    }
    return page.render("campaigns/people.html", context)
