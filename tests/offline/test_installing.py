import re

from django.contrib.staticfiles import finders
from django.urls import reverse
from PIL import Image

from pitfighter.offline.views import OFFLINE_FILES


def copy_of(team):
    return reverse("offline_roster", args=[team.slug])


def test_the_manifests_icons_are_the_size_that_it_says(client):
    icons = client.get(reverse("manifest")).json()["icons"]
    sizes = [Image.open(finders.find(icon["src"].split("/", 3)[3])).size for icon in icons]
    assert [icon["sizes"] for icon in icons] == [f"{width}x{height}" for width, height in sizes]


def test_the_worker_is_the_same_for_everyone(client, visit, red):
    assert visit(red).get("/service-worker.js").text == client.get("/service-worker.js").text


def test_only_its_owner_is_given_a_roster_to_keep(visit, table, red, blue):
    assert [visit(who).get(copy_of(red)).status_code for who in (red, blue, table.organiser)] == [200, 302, 302]


def test_a_kept_roster_has_no_form_or_script(visit, red):
    assert re.findall("<form|<script|csrf", visit(red).get(copy_of(red)).text) == []


def test_a_kept_roster_loads_only_files_that_are_kept_with_it(visit, red):
    assert set(re.findall(r'"/static/\w+/([^"#]+)', visit(red).get(copy_of(red)).text)) <= set(OFFLINE_FILES)


def test_a_kept_roster_keeps_to_fifteen_queries(visit, red, django_assert_max_num_queries):
    owner = visit(red)
    with django_assert_max_num_queries(15):
        owner.get(copy_of(red))
