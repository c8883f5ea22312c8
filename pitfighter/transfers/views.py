"""Teams and campaigns coming in and going out as files."""

import tempfile

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from pydantic import TypeAdapter

from campaigns.models import Member
from campaigns.models.base import new_token
from campaigns.rules.grades import PIT_FIGHTERS
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.imported_roster import ImportedRoster
from campaigns.rules.roster_import.typed_list.reader import TypedList
from campaigns.rules.roster_import.written_roster import RosterText, WrittenRoster
from campaigns.rules.rulebook import shipped_rules, shipped_slug
from campaigns.rules.schema import STATS
from campaigns.services import roster_import
from campaigns.stale_forms import fingerprint
from campaigns.views.founding import blank_plan, owner_from_query
from campaigns.views.pages import EitherGamePage, Page, add_refusal_to_form, attachment_response, post_data
from campaigns.views.teams import TeamPage
from pitfighter.accounts.models import User
from pitfighter.league.views.downloads import csv_response
from pitfighter.transfers import team_export
from pitfighter.transfers.campaign_file import exporting, importing
from pitfighter.transfers.forms import CampaignFileForm, ImportTeamForm, RosterFileForm
from pitfighter.transfers.roster_files import parsing

PURSUER = shipped_slug("units", "pursuer", warband=PIT_FIGHTERS)
PARSED: TypeAdapter[parsing.ParsedRoster] = TypeAdapter(parsing.ParsedRoster)


def import_team(request: HttpRequest, slug: str) -> HttpResponse:
    """The file is read once. What it said then travels, signed, in the preview's form, so nothing is stored."""
    page = Page(request, slug=slug)
    owner = owner_from_query(page)
    upload = RosterFileForm(None if "parsed" in request.POST else post_data(request), request.FILES or None)
    parsed = None
    try:
        if "parsed" in request.POST:
            parsed = PARSED.validate_python(signing.loads(request.POST["parsed"], salt=__name__))
            matched = parsing.match_to_rules(page.campaign.rules, parsed, request.POST.dict())
            return _preview(page, owner, parsed, matched)
        if upload.is_valid():
            parsed = upload.parse()
            return _preview(page, owner, parsed, parsing.match_to_rules(page.campaign.rules, parsed))
    except (Refusal, signing.BadSignature) as refusal:
        upload = upload if upload.is_bound else RosterFileForm({"pasted": " "})
        # A typed file comes back as text, to be cut down or corrected.
        if isinstance(parsed, TypedList):
            upload = RosterFileForm({"pasted": parsed.text})
        upload.errors.clear()
        why = str(refusal) if isinstance(refusal, Refusal) else "That preview was damaged. Start again."
        upload.add_error(None, why)
    page.status = 422 if upload.errors else 200
    return page.render("transfers/team_file.html", {"form": upload, "owner": owner})


def _preview(page: Page, owner: Member, parsed: parsing.ParsedRoster, imported: ImportedRoster) -> HttpResponse:
    sent = page.request.POST
    page.on(
        "import",
        ImportTeamForm,
        lambda f: roster_import.import_team(
            f.actor, owner=owner, imported=imported, name=f.name, gold=f.gold, colour=f.colour, emblem=f.emblem
        ),
    )
    if "bring_in" in sent and (action := page.submit()):
        return page.redirect(action.team)
    plan = blank_plan(page, owner)
    colour, emblem = imported.colours or (plan.colour, plan.emblem)
    name = imported.name or (parsed.title if isinstance(parsed, WrittenRoster) else "")
    first = {"name": name, "gold": imported.gold, "colour": colour, "emblem": emblem}
    context = {
        "owner": owner,
        "imported": imported,
        "sub_rolls": [each for each in imported.questions.values() if each.is_sub_roll],
        "matches": [each for each in imported.questions.values() if not each.is_sub_roll],
        "encoding_warning": parsed.encoding_warning if isinstance(parsed, RosterText) else "",
        "typed": parsed.text if isinstance(parsed, TypedList) else "",
        "form": page.form(ImportTeamForm, **{name: sent.get(name, value) for name, value in first.items()}),
        "parsed": signing.dumps(parsed.model_dump(mode="json", exclude_defaults=True), salt=__name__, compress=True),
        "shown": {"rules": fingerprint(page.campaign.edits_id), "team": fingerprint(imported.content)},
    }
    return page.render("transfers/preview.html", context)


@login_not_required
def download_roster_template(request: HttpRequest) -> HttpResponse:
    warband = shipped_rules().warbands[PIT_FIGHTERS]
    king, pursuer = warband.leader, warband.units[PURSUER]
    rows: list[list[object]] = [
        ["Warband", warband.name],
        ["Gold", 0],
        ["Stash", ""],
        [],
        ["Name", "Type", "Count", "XP", *STATS, "Equipment", "Skills", "Injuries"],
        ["Your leader", king.name, 1, king.starting_xp, *king.profile.values(), "Flail, Light armour", "", ""],
        ["Your henchmen", pursuer.name, 3, 0, *pursuer.profile.values(), "2x Sword, Helmet", "", ""],
    ]
    return csv_response("roster-template", ["Team", "Your team"], rows)


def export_team(request: HttpRequest, slug: str) -> HttpResponse:
    editor = TeamPage(request, slug=slug).editor
    if editor.team.is_gang:
        raise Http404
    response = attachment_response(f"{slugify(editor.team.name) or 'team'}.json", "application/json")
    response.write(team_export.team_file_json(editor.roster))
    return response


def export_campaign(request: HttpRequest, slug: str) -> FileResponse:
    page = EitherGamePage(request, slug=slug)
    page.require_organiser("export the campaign")
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    exporting.write_campaign_file(page.member, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{slugify(page.campaign.name) or 'campaign'}.json")


def import_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignFileForm(post_data(request), request.FILES or None, initial={"key": new_token()})
    if form.is_valid():
        assert isinstance(request.user, User)
        try:
            return redirect(importing.start_import(user=request.user, content=form.cleaned_data["file"], key=form.key))
        except Refusal as refusal:
            add_refusal_to_form(form, refusal)
    return render(request, "transfers/campaign_file.html", {"form": form}, status=422 if form.errors else 200)
