"""Finding every form of the site, and sending it."""

import json
from itertools import product

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.views.photos import PHOTO_ROUTES
from tests.campaigns.editors import as_rules_file
from tests.database import rolled_back
from tests.photos import upload
from tests.site.form_parser import FormParser
from tests.site.world import text
from tests.transfers.rosters import ROWS, as_text

POST_EDITORS = ("post", "team_story", "warrior_story", "epitaph", "match_account", "write_rules")
RULES_FILE = json.dumps(as_rules_file(goods={"bat": {"name": "Bat", "category": "melee", "price": 1}})).encode()


# What these need beyond being filled in blindly. None leaves a field out.
TYPED = {
    **{f"{route}:save": {"text": "Words"} for route in POST_EDITORS},
    **{name: {"text": "Words"} for name in ("announcements:announce", "match:comment", "fixture:comment")},
    "warrior:rename": {"name": "Renamed"},
    "correct_warrior:skill": {"skill": "sprint"},
    "settings:delete_campaign": {"name": text("c")},
    "group_chat:connect": {"provider": "telegram", "secret": f"1:{'x' * 35}", "chat_id": "-1"},
    "arena:place": {"square": "O10"},
    "tracker:strike": {"how": None, "go": None, "roll": None, "stance": "stunned", "striker": "nobody"},
    "enter:save": {"calling": "fighter", "name": "New", "level": "1", "more_dice": "", "damage": ""},
    "house_rules:save": {"spectator_maximum": "49"},
    "edit_entry:save": {"price": "2"},
    "bout:adjust": {"what": "hp"},
    "own_content:upload": {"file": SimpleUploadedFile("rules.json", RULES_FILE)},
    **{f"{route}:{verb}": {"file": upload()} for route in PHOTO_ROUTES for verb in ("add", "replace")},
    "amend:amend": {"open": None, "winner": "draw", "reason": "Why"},
}


def every_page(world):
    return [(route, url) for route, urls in world.pages.items() for url in urls]


def accepts(world, form, role, **changes):
    """Whether it changed anything, or got as far as a preview."""
    with rolled_back():
        before = world.revisions()
        response = form.send(world.visitors[role], **changes)
        assert response.status_code < 500, (form, changes)
        return world.revisions() != before or b"<dialog" in response.content


def working_forms(world):
    """One of each verb that goes through, with whom it was drawn for."""
    found = {}
    for role, (route, url) in product(("owner", "organiser"), every_page(world)):
        visitor = world.visitors[role]
        response = visitor.post(url, {"pasted": as_text(ROWS)}) if route == "import_team" else visitor.get(url)
        html = response.text if "text/html" in response["Content-Type"] else ""
        for form in (form for filler in ("1", "") for form in FormParser(route, url, html, filler).forms):
            name = f"{route}:{form.verb}"
            form.fields = {field: v for field, v in (form.fields | TYPED.get(name, {})).items() if v is not None}
            if form.verb and name not in found and accepts(world, form, role):
                found[name] = form, role
    return found
