"""Every route and method, as every kind of visitor, against a table. A route that is not in the table fails."""

import csv
import re
from io import StringIO
from itertools import product

import pytest
from django.apps import apps
from django.urls import get_resolver
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.models.base import SluggedModel
from campaigns.views.pages import Page
from pitfighter.jobs.models import Job
from tests.background import exported, imported
from tests.site.every_form import accepts, every_page, working_forms
from tests.site.form_parser import FormParser
from tests.site.stylesheets import gzipped_size, missing_stylesheets
from tests.site.world import MARKUP, ROLES

ANYONE, ACCOUNTS, MEMBERS, PARTIES, OWNER, ORGANISER, NOBODY = (ROLES[first:] for first in range(7))

# Who can open each route. A stranger is sent to log in, an outsider gets 404, and a member who cannot gets 403.
OPEN_TO = {
    ANYONE: """home healthz calculator rules rules_section warband fifth_rules roster_template login setup invite
        manifest service_worker
        claim stop_notices password_reset password_reset_done password_reset_confirm
        public_charts public_honours public_graveyard public_fixtures public_digest public_review campaign_tv tv_photo
        public public_results public_calendar public_match public_team public_photo public_tournament public_replay""",
    ACCOUNTS: """new_campaign import_campaign sample account delete_account logout
        password_change password_change_done inbox notice notice_settings confirm_email""",
    MEMBERS: """campaign history fixtures campaign_log standings charts honours graveyard bettors wagers people propose
        fixture
        found gang import_team house_rules campaign_rules campaign_rules_section campaign_warband download_rules events
        digest review house_teams tipster not_applied
        history_csv standings_csv wagers_csv calendar team ledger print between_matches roster_text export_team
        offline_roster
        past_roster warrior match log report_text tv arena tracker call post_match tournament enter contender bout
        photo warrior_photo team_photo match_photos ring_rules strike_order tournament_tv
        announcements written_rules replay""",
    PARTIES: "result referee leadership cast",
    ("opponent", "owner"): "match_account",
    ("owner",): "team_story warrior_story epitaph",
    OWNER: "post manage hire armoury rare_items sell edit_contender spar",
    ORGANISER: """settings own_content edit_entry export_campaign amend void undo correct_team correct_warrior
        group_chat remove_member write_rules""",
    NOBODY: "reset_links job backups download_backup",
}
# Who can send each form, as it is drawn for the owner, or if it is not, for the organiser.
SENT_BY = {
    MEMBERS: "found:found gang:add import_team:import match_photos:add match:comment fixture:comment",
    ("owner",): """warrior_photo:replace warrior_photo:publish team_photo:replace team_photo:publish
        match_photos:replace match_photos:publish post:save team_story:save warrior_story:save epitaph:save
        match_account:save""",
    # The only organiser must appoint another first.
    MEMBERS[:-1]: "people:leave",
    PARTIES: """propose:propose match:roll match:answer match:post_odds match:begin match:close_book match:call_off
        match:price_now
        fixture:propose match:carry_on result:record referee:call call:roll call:answer call:carry_on call:drop
        arena:generate arena:use_venue arena:place arena:nudge arena:remove arena:save_venue
        tracker:strike tracker:turn tracker:nerve tracker:doors tracker:take_back tracker:record tracker:test
        leadership:test cast:cast tracker:spell tracker:turn_dice""",
    OWNER: """fixtures:challenge fixtures:accept fixtures:decline fixtures:withdraw
        people:rename manage:edit manage:retire warrior:rename warrior:dismiss hire:hire hire:reinforce
        armoury:buy armoury:style armoury:gift armoury:sell armoury:move armoury:swap arena:remove_venue match:accept
        match:wager match:withdraw match:forced_sale match:line_up match:confirm match:dispute team:sit_out
        sell:sell hire:roll hire:answer hire:take_back rare_items:roll rare_items:answer rare_items:take_back
        rare_items:buy
        fixture:accept replay:ask_for_result fixture:wager fixture:withdraw match:app_line_up match:ask_for_result
        match:offer_to_abandon post_match:roll post_match:answer post_match:carry_on post_match:take_back
        post_match:finish between_matches:roll between_matches:answer between_matches:carry_on between_matches:take_back
        between_matches:release between_matches:offer_terms between_matches:answer_terms between_matches:sacrifice
        between_matches:raise between_matches:awaken call:take_back edit_contender:save tournament:decide
        tournament:drink tournament:rest tournament:take_back contender:decide contender:drink contender:rest
        contender:take_back contender:withdraw bout:answer bout:roll bout:concede match:take_back
        warrior_photo:add warrior_photo:remove team_photo:add team_photo:remove match_photos:remove post:remove""",
    ORGANISER: """people:invite people:add_guest people:offer_seat people:organiser remove_member:remove settings:save
        settings:points settings:close_season settings:publish house_rules:save house_rules:preset own_content:upload
        edit_entry:save team:approve team:allow match:rule match:abandon enter:save amend:amend void:void undo:undo
        settings:tv_link settings:archive_campaign settings:reopen_campaign settings:delete_campaign
        group_chat:connect group_chat:topics group_chat:test group_chat:disconnect
        house_teams:make house_teams:rank match:cut_short
        fixtures:schedule fixtures:round_robin fixtures:move fixtures:drop fixtures:clear
        correct_team:gold correct_team:give correct_team:take correct_team:hand_over correct_warrior:xp
        correct_warrior:characteristic correct_warrior:skill correct_warrior:mark correct_warrior:give
        correct_warrior:take campaign:open tournament:places tournament:npcs tournament:close tournament:reopen
        tournament:draw tournament:fight_all contender:adjust bout:adjust bout:strike_again bout:paper bout:fight
        announcements:announce write_rules:save bout:take_back""",
}
# Fields that are never looked up: they say only how the page was last drawn.
AS_LAST_DRAWN = ("opened", "ticks_for", "foe_for")
JUNK = ["", "-1", "9" * 5000, "\x00", "٣", MARKUP * 9]


def by_name(table):
    return {name: roles for roles, names in table.items() for name in names.split()}


def test_each_page_opens_for_just_those_in_the_table_with_its_styles_and_text_stays_text(world, monkeypatch):
    def routes(patterns):
        return [
            name
            for each in patterns
            for name in (routes(each.url_patterns) if hasattr(each, "url_patterns") else [each.name])
        ]

    verbs, submit = set(), Page.submit

    def noting_verbs(page):
        verbs.update(f"{page.request.resolver_match.url_name}:{verb}" for verb in page.handlers)
        return submit(page)

    monkeypatch.setattr(Page, "submit", noting_verbs)
    open_to, before = by_name(OPEN_TO), world.revisions()
    assert sorted(routes(get_resolver().url_patterns)) == sorted(open_to) == sorted(world.pages)
    for (route, url), role in product(every_page(world), ROLES):
        visitor, allowed = world.visitors[role], role in open_to[route]
        assert {visitor.generic(method, url).status_code for method in ("PUT", "PATCH", "DELETE", "OPTIONS")} == {405}
        acts_on_any_post = allowed and route in ("sample", "logout", "claim")
        for response in (visitor.get(url), *([] if acts_on_any_post else [visitor.post(url)])):
            to_log_in = response.get("Location", "").startswith("/accounts/login/")
            if allowed:
                assert response.status_code in (200, 204, 302, 405, 422), (route, role)
                assert to_log_in is False, (route, role)
            elif role == "stranger":
                assert to_log_in, route
            else:
                hidden = route == "job" or (
                    role == "outsider" and route not in ("reset_links", "backups", "download_backup")
                )
                assert response.status_code == (404 if hidden else 403), (route, role)
            body, kind = response.getvalue().decode(errors="replace"), response.get("Content-Type", "")
            if "text/html" in kind:
                assert "<x-bad>" not in body, route
                assert MARKUP[:6] not in body, route
                assert missing_stylesheets(body) == [], route
                assert gzipped_size(body, "js") <= 30_000, route
                assert gzipped_size(body, "css") <= 15_000, route
            elif "text/csv" in kind:
                assert not [cell for row in csv.reader(StringIO(body)) for cell in row if cell.startswith("=")]
    assert verbs <= by_name(SENT_BY).keys()
    assert world.revisions() == before


@pytest.mark.long
def test_each_form_is_taken_from_just_those_in_the_table_and_never_with_another_campaigns_ids(world):
    forms, sent_by = working_forms(world), by_name(SENT_BY)
    assert sorted(sent_by.keys() - forms.keys()) == []
    wrong = {
        name: roles
        for name, (form, _) in forms.items()
        if (roles := tuple(role for role in ROLES if accepts(world, form, role))) != sent_by[name]
    }
    assert wrong == {}

    models = [model for model in apps.get_models() if issubclass(model, SluggedModel) and model is not Job]
    ours = {model: list(model.objects.values_list("slug", flat=True)) for model in models}
    for campaign in list(type(world.campaign).objects.filter(members__user=world.organiser.user)):
        imported(exported(campaign))
    foreign = {
        slug: model.objects.exclude(slug__in=slugs).first().slug for model, slugs in ours.items() for slug in slugs
    }
    swaps = [
        (name, field, accepts(world, form, "organiser", **{field: foreign[slug]}))
        for name, (form, _) in forms.items()
        for field, value in form.fields.items()
        if field not in AS_LAST_DRAWN and (slug := value[0] if isinstance(value, list) else value) in foreign
    ]
    assert len(swaps) > 30
    assert [swap for swap in swaps if swap[2]] == []


@pytest.mark.long
def test_no_junk_in_any_field_or_address_is_a_server_error(world):
    drawn = {
        (route, form.verb): form
        for role, (route, url) in product(("stranger", "owner", "organiser"), every_page(world))
        if "text/html" in (response := world.visitors[role].get(url))["Content-Type"]
        for form in FormParser(route, url, response.text).forms
        if route not in ("delete_account", "password_change")
    }
    forms = [*(form for form, _ in working_forms(world).values()), *drawn.values()]
    fields = list(
        {
            (form.route, form.verb, re.sub(r"\d+|-\w{12}$", "", name)): (form, name)
            for form in forms[::-1]
            for name in form.fields
        }.values()
    )
    fields = [(form, name) for form, name in fields if name not in ("csrfmiddlewaretoken", "do", "key")]
    for (form, name), junk in product(fields, JUNK):
        accepts(world, form, "organiser", **{name: junk})

    asked = "for by page task sort season against match teams team player warrior since show words q entry open who foe"
    for path, junk in product(sorted({url.split("?")[0] for _, url in every_page(world)}), JUNK):
        assert world.visitors["organiser"].get(path, dict.fromkeys(asked.split(), junk)).status_code < 500

    @settings(max_examples=300)
    @given(st.sampled_from(fields), st.text() | st.integers().map(str) | st.floats().map(str))
    def generated(field, junk):
        accepts(world, field[0], "organiser", **{field[1]: junk})

    generated()
