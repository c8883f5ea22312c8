"""Odds, payouts and a scenario for a one-off game. All of its state is in the address, and nothing is stored."""

from string import ascii_uppercase
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode

from campaigns.forms.fields import WholeNumberField
from campaigns.rules.dice import Finished, Roll, replay
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.scenarios import roll_scenario
from campaigns.services import dice
from campaigns.views.pages import wants_fragment
from wagers.odds import odds_from_chart
from wagers.payouts import Price


@login_not_required
def calculator(request: HttpRequest) -> HttpResponse:
    rules = shipped_rules()
    data = request.POST if request.method == "POST" else request.GET
    ratings, stake = [rating.strip() for rating in data.getlist("rating")], data.get("stake", "").strip()
    most = rules.limits.most_teams
    if request.method == "POST":
        query = {"rating": ratings[:most], "stake": stake, "dice": _roll_scenario(rules)}
        return redirect(f"{request.path}?{urlencode(query, doseq=True)}#scenario")

    context = {
        "boxes": list(zip(ascii_uppercase[:most], ratings + [""] * most, strict=False)),
        "stake": stake,
        "thrown": data.getlist("dice")[:2],
        "chart": rules.charts.scenarios,
        **_odds_board_context(rules, ratings, stake),
        **_scenario(rules, data.getlist("dice")),
    }
    fragment = "#board" if wants_fragment(request, "board") else ""
    return render(request, f"wagers/calculator.html{fragment}", context)


def _odds_board_context(rules: Rulebook, typed: list[str], typed_stake: str) -> dict[str, Any]:
    if any(typed[rules.limits.most_teams :]):
        return {"mistake": f"A match has at most {rules.limits.most_teams} teams."}
    try:
        ratings = {
            team: WholeNumberField(what=f"the rating for team {team}", min_value=0, max_value=10**6).clean(rating)
            for team, rating in zip(ascii_uppercase, typed, strict=False)
            if rating
        }
        stake = WholeNumberField(what="the stake", min_value=0, required=False).clean(typed_stake)
    except ValidationError as error:
        return {"mistake": error.messages[0]}
    if len(ratings) < rules.limits.fewest_teams:
        return {}
    prices = odds_from_chart(rules.house.odds, list(ratings.values()))
    rows = [
        {
            "team": team,
            "rating": rating,
            "high_man": each.high_man,
            "price": Price(each.odds),
            "payout": None if stake is None else Price(each.odds).payout(stake),
        }
        for (team, rating), each in zip(ratings.items(), prices, strict=True)
    ]
    return {"rows": rows}


def _roll_scenario(rules: Rulebook) -> list[str]:
    rolls: list[list[int]] = []
    while isinstance(question := replay(roll_scenario(rules), rolls), Roll):
        rolls.append([dice.fair_die(question.dice.sides) for _ in range(question.dice.count)])
    return ["".join(map(str, faces)) for faces in rolls]


def _scenario(rules: Rulebook, thrown: list[str]) -> dict[str, Any]:
    """The scenario that `thrown` gives, each item one roll's faces as digits. A tampered address gives none."""
    try:
        rolls = [[int(face) for face in faces] for faces in thrown]
        result = replay(roll_scenario(rules), rolls)
    except (ValueError, Refusal):
        return {}
    possible = [len(each) for each in rolls] in ([2], [2, 1]) and all(1 <= face <= 6 for e in rolls for face in e)
    return {"scenario": result.outcome, "rolls": rolls} if possible and isinstance(result, Finished) else {}
