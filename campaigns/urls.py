from django.urls import path

from campaigns.views import founding, house_rules, people, photos, reference, teams, trading

urlpatterns = [
    path("campaigns/new/", people.new_campaign, name="new_campaign"),
    path("c/<slug:slug>/people/", people.members, name="people"),
    path("c/<slug:slug>/found/", founding.found_team_page, name="found"),
    path("c/<slug:slug>/gang/", founding.add_gang_page, name="gang"),
    path("c/<slug:slug>/house-rules/", house_rules.house_rules, name="house_rules"),
    path("c/<slug:slug>/workbench/", house_rules.own_content, name="own_content"),
    path("c/<slug:slug>/workbench/rules.json", house_rules.download, name="download_rules"),
    path("c/<slug:slug>/workbench/<slug:kind>/", house_rules.edit_entry, name="edit_entry"),
    path("c/<slug:slug>/rules/", reference.rules_in_force, name="campaign_rules"),
    path("c/<slug:slug>/rules/<slug:section>/", reference.rules_in_force, name="campaign_rules_section"),
    path("c/<slug:slug>/rules/warbands/<slug:warband>/", reference.rules_in_force, name="campaign_warband"),
    path("rules/", reference.printed_rules, name="rules"),
    path("rules/<slug:section>/", reference.printed_rules, name="rules_section"),
    path("rules/warbands/<slug:warband>/", reference.printed_rules, name="warband"),
    path("t/<slug:slug>/print/", teams.printable, name="print"),
    path("t/<slug:slug>/", teams.roster, name="team"),
    path("t/<slug:slug>/ledger/", teams.ledger, name="ledger"),
    path("t/<slug:slug>/manage/", teams.manage, name="manage"),
    path("t/<slug:slug>/hire/", trading.hire, name="hire"),
    path("t/<slug:slug>/armoury/", trading.armoury, name="armoury"),
    path("w/<slug:slug>/", teams.warrior_page, name="warrior"),
    path("w/<slug:slug>/photo/", photos.warrior_photo, name="warrior_photo"),
    path("t/<slug:slug>/photo/", photos.team_photo, name="team_photo"),
    path("m/<slug:slug>/photos/", photos.match_photos, name="match_photos"),
    path("photos/<slug:slug>/<slug:size>.webp", photos.image, name="photo"),
]
