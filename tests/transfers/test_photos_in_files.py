import json
from base64 import b64encode

import pytest

from campaigns.models import Campaign, Photo
from campaigns.photos.limits import MOST_IN_A_CAMPAIGN, SIZES
from campaigns.rules.refusal import Refusal
from pitfighter.hosting.campaign_deletion import delete_discarded_campaigns
from pitfighter.jobs import uploads
from pitfighter.transfers.campaign_file import consistency
from pitfighter.transfers.campaign_file.reading import LARGEST_FILE
from tests.background import exported, imported
from tests.photos import add_photo, picture
from tests.table import warrior


def described(campaign):
    return list(campaign.photos.values_list("author__name", "warrior__name", "team__name", "is_public", *SIZES))


def test_photos_go_out_and_come_in_with_their_campaign_and_are_deleted_with_it(monkeypatch, table, red, blue):
    for subject in (red, warrior("Red Vet"), table.propose(red, blue)):
        add_photo(red.owner, subject, is_public=subject == red)
    monkeypatch.setattr(uploads, "PART", 1000)
    copy = imported(file := exported(table.campaign))
    assert described(copy) == described(table.campaign)
    assert exported(copy) == file
    Campaign.objects.filter(pk=copy.pk).update(state=Campaign.State.DISCARDED)
    delete_discarded_campaigns()
    assert Photo.objects.count() == 3


def test_a_full_quota_of_the_largest_photos_leaves_50_mb_of_the_file_for_the_rest():
    in_base64 = MOST_IN_A_CAMPAIGN * sum(size.most_bytes for size in SIZES.values()) * 4 / 3
    assert LARGEST_FILE - in_base64 >= 50_000_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<script>", "not a WebP"),
        (picture("WEBP") + b"<script>", "not a WebP"),
        (picture("WEBP", xmp=b"<x/>"), "not a WebP"),
        (picture("WEBP", (193, 8)), "192 pixels"),
    ],
    ids=["a page", "a page after an image", "metadata", "too wide"],
)
def test_an_image_that_the_app_could_not_have_written_is_refused(table, red, content, cause):
    add_photo(red.owner, red)
    file = json.loads(exported(table.campaign))
    photos = file["tables"]["photos"]
    photos["rows"][0][photos["columns"].index("small")] = b64encode(content).decode()
    with pytest.raises(Refusal, match=f"photos, row 1, small: .*{cause}"):
        imported(json.dumps(file).encode())


def test_a_file_cannot_pass_the_quota(monkeypatch, table, red):
    add_photo(red.owner, red)
    monkeypatch.setattr(consistency, "MOST_IN_A_CAMPAIGN", 0)
    with pytest.raises(Refusal, match="more than 0 photos"):
        imported(exported(table.campaign))
