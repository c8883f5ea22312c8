"""The pages where photos are added and removed, and the images themselves."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from campaigns.forms.photos import AddPhotoForm, PickPhotoForm, PublishPhotoForm, ReplacePhotoForm
from campaigns.models import Match, Member, Photo, Warrior
from campaigns.models.photo import PhotoSubject
from campaigns.photos.limits import LARGEST_PHOTO, PHOTO_TOO_LARGE, SIZES
from campaigns.services import photos
from campaigns.views.pages import Page

# The routes that take a photo, each with the lookup from a campaign to the slug in its address.
PHOTO_ROUTES = {"warrior_photo": "teams__warriors__slug", "team_photo": "teams__slug", "match_photos": "matches__slug"}


def warrior_photo_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, teams__warriors__slug=slug)
    return _photos_page(page, Warrior.objects.select_related("team__owner").get(slug=slug))


def team_photo_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, teams__slug=slug)
    return _photos_page(page, page.campaign.teams.select_related("owner").get(slug=slug))


def match_photos_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, matches__slug=slug)
    return _photos_page(page, page.campaign.matches.get(slug=slug))


def _photos_page(page: Page, subject: PhotoSubject) -> HttpResponse:
    page.on(
        "add", AddPhotoForm, lambda f: photos.upload_photo(f.actor, subject=subject, file=f.file, is_public=f.is_public)
    )
    page.on(
        "replace",
        ReplacePhotoForm,
        lambda f: photos.upload_photo(f.actor, subject=subject, file=f.file, is_public=f.is_public, replaces=f.photo),
    )
    page.on(
        "publish", PublishPhotoForm, lambda f: photos.publish_photo(f.actor, subject=subject, slug=f.photo, on=f.on)
    )
    page.on("remove", PickPhotoForm, lambda f: photos.remove_photo(f.actor, subject=subject, slug=f.photo))
    if page.submit():
        return page.redirect()
    context = {
        "subject": subject,
        "takes_several": isinstance(subject, Match),
        "photos": list(Photo.objects.of(subject).select_related("author")),
        "owner": photos.owner_of(subject),
        "may_replace": not photos.refusal_unless_may_photograph(page.member, subject),
        "why_no_more": photos.refusal_to_add_photo(page.member, subject),
        "largest": LARGEST_PHOTO,
        "too_large": PHOTO_TOO_LARGE,
    }
    return page.render("campaigns/photos.html", context)


def photo_file(request: HttpRequest, slug: str, size: str) -> HttpResponse:
    campaigns = Member.objects.seats_of(request.user.pk).values("campaign")
    response = _image_response(Photo.objects.filter(campaign__in=campaigns), slug, size)
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


def public_image_response(request: HttpRequest, of_campaign: QuerySet[Photo], slug: str, size: str) -> HttpResponse:
    """For a link that needs no login. A browser must ask each time, since the link or the photo can be withdrawn."""
    response = _image_response(of_campaign.filter(is_public=True), slug, size)
    response["Cache-Control"], response["ETag"], response["X-Robots-Tag"] = "private, no-cache", f'"{slug}"', "noindex"
    return get_conditional_response(request, etag=response["ETag"], response=response) or response


def _image_response(among: QuerySet[Photo], slug: str, size: str) -> HttpResponse:
    if size not in SIZES:
        raise Http404
    return HttpResponse(get_object_or_404(among.values_list(size, flat=True), slug=slug), content_type="image/webp")
