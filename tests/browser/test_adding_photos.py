from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Photo
from tests.browser.page_checks import check_page
from tests.photos import add_photo, picture
from tests.table import warrior


def choose(phone, content):
    chooser = phone.page.get_by_label("Take or choose a photo").first
    chooser.set_input_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": content})
    return chooser


def test_a_chosen_photo_outlasts_a_redraw_a_slow_line_and_a_lost_reply_and_is_added_once(phone, table, red, blue):
    match, ours = table.propose(red, blue), phone(red.owner)
    ours.open(reverse("match_photos", args=[match.slug]))
    chooser = choose(ours, picture() + bytes(300_000))
    add_photo(blue.owner, match)
    ours.sees("Added by Blue")
    network = ours.context.new_cdp_session(ours.page)
    network.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": 100_000}
    network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 0, **speeds})
    # The upload takes longer than a request may, and its first reply is taken for a proxy's error.
    ours.page.evaluate("""() => {
      htmx.config.timeout = 1500;
      document.addEventListener("htmx:beforeOnLoad", function lose(event) {
        if (event.detail.requestConfig.verb !== "post") return;
        document.removeEventListener(event.type, lose, true);
        event.stopPropagation();
        event.preventDefault();
      }, true);
    }""")
    ours.page.get_by_role("button", name="Add the photo").click()
    expect(ours.page.get_by_role("progressbar")).to_be_visible()
    expect(ours.page.get_by_text("Added by Red")).to_be_visible(timeout=30_000)
    assert Photo.objects.filter(author=red.owner).count() == 1
    expect(chooser).to_have_value("")
    check_page(ours, "match-photos")


def test_a_photo_is_refused_at_once_if_too_large_and_otherwise_shows_until_it_is_removed(phone, red):
    ours = phone(red.owner)
    ours.open(warrior("Red Vet"))
    ours.tap("Add a photo")
    choose(ours, bytes(20_000_001))
    ours.sees("at most 20 MB", "#notices")
    choose(ours, picture())
    ours.tap("Add the photo")
    ours.tap("Back to Red Vet")
    expect(ours.page.get_by_alt_text("Photo of Red Vet")).to_have_js_property("naturalWidth", 64)
    check_page(ours, "warrior-with-photo")
    ours.tap("Change the photo")
    ours.tap("Remove")
    ours.sees("cannot be taken back", "dialog")
    ours.tap("Remove")
    ours.sees("Take or choose a photo")
    assert Photo.objects.count() == 0
