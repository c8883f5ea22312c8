"""The organiser's page for the season, the public link, and exporting or ending the campaign."""

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.forms.base import OnOffForm, PageForm
from campaigns.forms.people import DeleteCampaignForm, SettingsForm
from campaigns.models import Game
from campaigns.services import people
from campaigns.standings import Standings
from campaigns.views.pages import EitherGamePage, shareable_url
from pitfighter.league import forms
from pitfighter.league.services import archiving, public_links, seasons


def campaign_settings_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = EitherGamePage(request, slug=slug)
    page.require_organiser("change the campaign's settings")
    campaign = page.campaign
    is_league = campaign.game == Game.MORDHEIM
    page.on("save", SettingsForm, lambda f: people.edit_campaign(f.actor, name=f.name, time_zone=f.time_zone))
    page.on("archive_campaign", PageForm, lambda f: archiving.archive_campaign(f.actor))
    page.on("reopen_campaign", PageForm, lambda f: archiving.reopen_campaign(f.actor))
    page.on("delete_campaign", DeleteCampaignForm, lambda f: archiving.delete_campaign(f.actor, name=f.name))
    page.on("publish", OnOffForm, lambda f: public_links.set_public_link(f.actor, on=f.on))
    page.on("tv_link", OnOffForm, lambda f: public_links.set_tv_link(f.actor, on=f.on))
    if is_league:
        page.on(
            "points",
            forms.LeaguePointsForm,
            lambda f: seasons.set_points(
                f.actor, for_a_win=f.for_a_win, for_a_draw=f.for_a_draw, for_a_loss=f.for_a_loss
            ),
        )
        page.on("close_season", PageForm, lambda f: seasons.close_season(f.actor))
    if page.submit():
        closed = f"{reverse('standings', args=[slug])}?season={campaign.season}"
        return page.redirect({"close_season": closed, "delete_campaign": "home"}.get(request.POST["do"]))
    context: dict[str, object] = {
        "form": page.form(SettingsForm, name=campaign.name, time_zone=campaign.time_zone),
        "deleting": page.form(DeleteCampaignForm),
        "link": campaign.public_token and shareable_url(request, reverse("public", args=[campaign.public_token])),
        "tv_url": campaign.tv_token and shareable_url(request, reverse("campaign_tv", args=[campaign.tv_token])),
    }
    if is_league:
        context |= {
            "points": page.form(forms.LeaguePointsForm, **model_to_dict(campaign, forms.LeaguePointsForm.base_fields)),
            "leader": Standings(campaign).leader,
        }
    return page.render("league/settings.html", context)
