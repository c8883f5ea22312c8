"""Adding, replacing, publishing and removing photos.

A photo is looked up by its slug under the lock, so a form that deleted one still succeeds if it is sent again.
"""

from collections.abc import Mapping
from typing import IO

from django.conf import settings

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import Actor, require_organiser, service
from campaigns.models import Action, ActionKind, Campaign, Match, Member, Photo, Team
from campaigns.models.photo import PhotoSubject
from campaigns.photos.limits import MOST_IN_A_CAMPAIGN, MOST_OF_A_MATCH
from campaigns.photos.resizing import resize
from campaigns.rules.refusal import Refusal


def upload_photo(
    actor: Actor, *, subject: PhotoSubject, file: IO[bytes], is_public: bool, replaces: str = ""
) -> Action:
    """Decodes the file before the campaign is locked, and only if nothing else stands in the way."""
    images: Mapping[str, bytes] = {}
    # The gateway answers a form that it has had before without running the service.
    if not actor.member.campaign.actions.filter(key=actor.key).exists():
        _require_may_upload(actor.member, subject, replaces)
        images = resize(file, lock_file=settings.DATA_DIR / "photo-converter.lock")
    return add_photo(actor, subject=subject, images=images, is_public=is_public, replaces=replaces)


@service(ActionKind.ADD_PHOTO)
def add_photo(
    action: Action, *, subject: PhotoSubject, images: Mapping[str, bytes], is_public: bool = False, replaces: str = ""
) -> None:
    _require_may_upload(action.actor, subject, replaces)
    Photo.objects.of(subject).filter(slug=replaces).delete()
    of = {str(subject._meta.model_name): subject}
    photo = Photo.objects.create(campaign=action.campaign, author=action.actor, is_public=is_public, **of, **images)
    action.say(f"{action.actor} {'replaced their' if replaces else 'added a'} {photo}.")


@service(ActionKind.PUBLISH_PHOTO)
def publish_photo(action: Action, *, subject: PhotoSubject, slug: str, on: bool) -> None:
    photo = _own_photo(action.actor, subject, slug, to="say who sees it")
    photo.is_public = on
    photo.save(update_fields=["is_public"])
    action.say(f"{action.actor} made their {photo} {'public' if on else 'private'}.")


@service(ActionKind.REMOVE_PHOTO)
def remove_photo(action: Action, *, subject: PhotoSubject, slug: str) -> None:
    photo = _photo(subject, slug)
    if action.actor not in (photo.author, owner_of(subject)):
        require_organiser(action, "remove somebody else's photo")
    ask_to_confirm(action, f"Remove this {photo}?", "It is deleted for good. This cannot be taken back.", yes="Remove")
    action.say(f"{action.actor} removed a {photo}.")
    photo.delete()


def owner_of(subject: PhotoSubject) -> Member | None:
    return None if isinstance(subject, Match) else (subject if isinstance(subject, Team) else subject.team).owner


def refusal_unless_may_photograph(member: Member, subject: PhotoSubject) -> Refusal | None:
    """Any member can photograph a match. A team or a warrior is for its present owner, or an organiser."""
    if (owner := owner_of(subject)) and not member.may_act_for(owner.pk):
        return Refusal(f"Only {owner} or {member.campaign.organiser_title} can add this photo.", forbidden=True)
    return None


def refusal_to_add_photo(member: Member, subject: PhotoSubject) -> Refusal | None:
    """Why this member cannot add a photo of this subject, if they cannot."""
    taken = Photo.objects.of(subject).count()
    if refusal := refusal_unless_may_photograph(member, subject):
        return refusal
    if isinstance(subject, Match):
        if taken >= MOST_OF_A_MATCH:
            return Refusal(f"A match holds {MOST_OF_A_MATCH} photos. Remove one to make room.")
    elif taken:
        return Refusal(f"There is already a photo of {subject}.")
    if member.campaign.photos.count() >= MOST_IN_A_CAMPAIGN:
        return Refusal(f"A campaign holds {MOST_IN_A_CAMPAIGN} photos, and this one is full. Remove one to make room.")
    return None


def _require_may_upload(member: Member, subject: PhotoSubject, replaces: str) -> None:
    if member.campaign.state == Campaign.State.ARCHIVED:
        raise Refusal(f"{member.campaign} is archived, so nothing in it can be changed.", forbidden=True)
    if replaces:
        _own_photo(member, subject, replaces, to="replace it")
    if refusal := refusal_unless_may_photograph(member, subject) if replaces else refusal_to_add_photo(member, subject):
        raise refusal


def _photo(subject: PhotoSubject, slug: str) -> Photo:
    if photo := Photo.objects.of(subject).filter(slug=slug).first():
        return photo
    raise Refusal("That photo has since been replaced or removed.")


def _own_photo(member: Member, subject: PhotoSubject, slug: str, *, to: str) -> Photo:
    photo = _photo(subject, slug)
    if photo.author != member:
        raise Refusal(f"Only {photo.author}, who added that photo, can {to}.", forbidden=True)
    return photo
