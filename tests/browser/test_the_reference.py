from tests.browser.page_checks import check_page


def test_a_search_leads_to_how_to_play(phone):
    reader = phone()
    reader.open("/rules/")
    reader.fill("Search the rules", "fire pit")
    reader.tap("Fire pit")
    reader.sees("Strength 4", "#fire")
    check_page(reader, "rules-combat", "/rules/combat/")
    check_page(reader, "rules-match", "/rules/match/")
