import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.gateway import Actor
from campaigns.models import Photo
from campaigns.rules.refusal import Refusal
from campaigns.services import people, photos
from pitfighter.corrections.services import seats
from pitfighter.league.services import archiving, public_links
from tests.photos import add_photo, images, upload
from tests.table import Table, fresh, warrior


@pytest.fixture
def converted(monkeypatch):
    """Stands in for the converter, and lists the files that reach it."""
    files = []
    monkeypatch.setattr(photos, "resize", lambda file, **_: files.append(file) or images())
    return files


def at(route, *args):
    return reverse(route, args=[getattr(each, "slug", each) for each in args])


def shown(response):
    """The slugs of the photos on a page."""
    return set(re.findall(r'<img[^>]* src="[^"]*/photos/(\w+)/', response.text))


def publish(table):
    public_links.set_public_link(table.as_organiser(), on=True)
    return fresh(table.campaign).public_token


def test_a_photo_is_added_without_javascript_and_served_to_members_alone(visit, table, red, blue):
    visit(red).form(at("team_photo", red), "add").send(file=upload())
    photo = Photo.objects.get()
    assert photo.is_public is False
    image = visit(blue).get(address := at("photo", photo, "large"))
    assert image.content[8:12] == b"WEBP"
    assert image["Content-Type"] == "image/webp"
    assert image["X-Content-Type-Options"] == "nosniff"
    assert image["Cache-Control"] == "private, max-age=31536000, immutable"
    assert visit(blue).get(at("photo", photo, "author")).status_code == 404
    people.leave_campaign(Actor(blue.owner))
    assert visit(blue).get(address).status_code == 404


def test_a_file_that_is_no_photo_is_refused_with_the_cause(visit, red):
    phone = visit(red)
    form = phone.form(at("team_photo", red), "add")
    refused = form.send(is_public="on")
    assert "Choose a photo first." in phone.reads(refused)
    assert phone.form(refused, "add")["is_public"] == "on"
    assert "not a JPEG, HEIC or PNG" in phone.reads(form.send(file=upload(b"<html>")))


def test_photos_show_on_every_page_without_their_images_being_read(visit, table, red, blue):
    phone, match = visit(red), table.start_fight(red, blue)
    phone.get(red)
    team, vet, action = (add_photo(red.owner, each).slug for each in (red, warrior("Red Vet"), match))
    with CaptureQueriesContext(connection) as queries:
        assert shown(phone.get(red)) == shown(phone.get(warrior("Red Vet"))) == {team, vet}
        assert shown(phone.get(at("tracker", match))) == shown(phone.get(at("tv", match))) == {vet}
    assert len([each for each in queries if "campaigns_photo" in each["sql"]]) == 1
    table.settle(match, blue, out={"Red Vet": "Blue King"})
    table.answer(table.entrant(match, red), 3, (1, 1))
    with CaptureQueriesContext(connection) as queries:
        assert shown(phone.get(match)) == shown(phone.get(at("match_photos", match))) == {action}
        assert shown(phone.get(at("graveyard", table.campaign))) == {vet}
    assert [each for each in queries if re.search('"(small|large)"', each["sql"])] == []


def test_the_dead_can_have_a_photo_added(visit, converted, table, red, blue):
    table.settle(match := table.start_fight(red, blue), blue, out={"Red Vet": "Blue King"})
    table.answer(table.entrant(match, red), 3, (1, 1))
    visit(red).form(at("warrior_photo", warrior("Red Vet")), "add").send(file=upload())
    assert Photo.objects.get().warrior.fate == "dead"


def test_the_photos_page_takes_no_more_queries_for_more_photos(visit, table, red, blue, django_assert_max_num_queries):
    phone, match = visit(red), table.propose(red, blue)
    for _ in range(12):
        add_photo(blue.owner, match)
    with django_assert_max_num_queries(8):
        assert "A match holds 12 photos" in phone.reads(at("match_photos", match))


def test_a_form_sent_twice_acts_once_and_decodes_once(visit, converted, red):
    phone, page = visit(red), at("team_photo", red)
    for verb in ("add", "replace"):
        form = phone.form(page, verb)
        assert [form.send(file=upload()).status_code for _ in range(2)] == [302, 302]
    assert len(converted) == 2
    assert "already sent once" in phone.reads(form.send(file=upload(b"another")))


def test_replacing_changes_the_address_and_an_old_tab_cannot_replace_the_new_one(visit, converted, red):
    old, phone, page = add_photo(red.owner, red), visit(red), at("team_photo", red)
    first, old_tab = phone.form(page, "replace"), phone.form(page, "replace")
    first.send(file=upload())
    assert phone.get(at("photo", old, "small")).status_code == 404
    assert shown(phone.get(red)) == {Photo.objects.get().slug}
    assert "has since been replaced" in phone.reads(old_tab.send(file=upload()))


def test_of_two_phones_adding_a_warriors_photo_the_second_is_told(visit, converted, table, red):
    organiser = visit(table.organiser)
    form = organiser.form(at("warrior_photo", warrior("Red Vet")), "add")
    add_photo(red.owner, warrior("Red Vet"))
    assert "already a photo of Red Vet" in organiser.reads(form.send(file=upload()))


def test_removing_asks_first(visit, table, red):
    add_photo(red.owner, red)
    phone = visit(table.organiser)
    asked = phone.form(at("team_photo", red), "remove").send()
    assert "cannot be taken back" in phone.question(asked)
    assert Photo.objects.count() == 1
    assert [phone.agree(asked).status_code for _ in range(2)] == [302, 302]
    assert Photo.objects.count() == 0


def test_nothing_is_decoded_for_somebody_who_may_not_send_it(visit, converted, table, red, blue):
    photo, page = add_photo(red.owner, red), at("team_photo", red)
    for who, verb in [(blue, "add"), (blue, "remove"), (table.organiser, "replace"), (table.organiser, "publish")]:
        assert visit(who).send(page, verb, photo=photo, on="on", file=upload()).status_code == 403
    archiving.archive_campaign(table.as_organiser())
    assert visit(blue).send(at("team_photo", blue), "add", file=upload()).status_code == 403
    assert converted == []


def test_a_full_campaign_refuses_before_decoding_but_can_replace(visit, converted, monkeypatch, red, blue):
    monkeypatch.setattr(photos, "MOST_IN_A_CAMPAIGN", 1)
    phone = visit(blue)
    form = phone.form(at("team_photo", blue), "add")
    add_photo(red.owner, red)
    assert "this one is full" in phone.reads(form.send(file=upload()))
    assert converted == []
    assert visit(red).form(at("team_photo", red), "replace").send(file=upload()).status_code == 302


def test_only_a_member_may_send_a_large_body_and_only_to_a_photos_page(visit, table, red, blue):
    def answer(who, where, size):
        response = visit(who).generic("POST", where, CONTENT_LENGTH=str(size), **{"pitfighter.only_asking": True})
        return response.get("Refusal", response.status_code)

    pages = at("team_photo", red), at("warrior_photo", warrior("Red Vet")), at("match_photos", table.propose(red, blue))
    assert [answer(red, page, 20_000_000) for page in pages] == [202] * 3
    assert answer(red, pages[0], 21_000_000) == "A photo is at most 20 MB."
    assert "too large" in answer(red, red.get_absolute_url(), 3_000_000)
    for outsider in (None, Table("Elsewhere").organiser):
        assert "Only a member" in answer(outsider, pages[0], 3_000_000)


def test_the_public_link_shows_only_public_photos_and_only_while_it_stands(visit, table, red):
    public, private = add_photo(red.owner, red, is_public=True), add_photo(red.owner, warrior("Red Vet"))
    stranger, token = visit(), publish(table)
    assert shown(visit(red).get(red)) == {public.slug, private.slug}
    assert shown(stranger.get(at("public_team", token, red))) == {public.slug}
    assert stranger.get(at("public_photo", token, private, "small")).status_code == 404
    assert stranger.get(at("public_photo", publish(Table("Other")), public, "small")).status_code == 404
    image = stranger.get(address := at("public_photo", token, public, "small"))
    assert image["Cache-Control"] == "private, no-cache"
    assert stranger.get(address, headers={"If-None-Match": image["ETag"]}).status_code == 304
    public_links.set_public_link(table.as_organiser(), on=False)
    assert stranger.get(address, headers={"If-None-Match": image["ETag"]}).status_code == 404


def test_its_author_can_make_a_photo_public_and_private_again(visit, table, red, blue):
    match = table.play(red, blue)
    photo, report = add_photo(red.owner, match), at("public_match", publish(table), match)
    for expected in ({photo.slug}, set()):
        visit(red).form(at("match_photos", match), "publish").send()
        assert shown(visit().get(report)) == expected


def test_photos_turn_private_when_their_author_leaves_and_go_with_their_account(red, blue):
    kept = add_photo(red.owner, red, is_public=True)
    add_photo(blue.owner, blue)
    people.leave_campaign(Actor(red.owner))
    people.delete_account(blue.owner.user)
    assert list(Photo.objects.values_list("slug", "is_public")) == [(kept.slug, False)]


@pytest.fixture
def handed_over(table, red, blue):
    """Red's photo of a team that is now Blue's."""
    photo = add_photo(red.owner, red)
    seats.hand_over_team(table.as_organiser(), team=red, seat=blue.owner, reason="Moved away")
    return photo


def test_a_teams_new_owner_can_remove_its_photo(visit, red, blue, handed_over):
    phone = visit(blue)
    phone.agree(phone.form(at("team_photo", red), "remove").send())
    assert not Photo.objects.exists()


def test_its_former_owner_cannot_put_up_another(red, handed_over):
    with pytest.raises(Refusal, match="Only Blue or"):
        photos.add_photo(Actor(handed_over.author), subject=red, images=images(), replaces=handed_over.slug)
