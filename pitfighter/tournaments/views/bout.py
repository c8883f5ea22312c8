from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.forms.base import PageForm
from campaigns.models import Action
from campaigns.rules.dice import Roll
from campaigns.views.pages import Page
from pitfighter.accounts.dice import save_dice_choice
from pitfighter.tournaments import forms
from pitfighter.tournaments.models import Bout
from pitfighter.tournaments.rules import lulls
from pitfighter.tournaments.rules.bout_state import GM
from pitfighter.tournaments.rules.steps import AdjustmentKind
from pitfighter.tournaments.services import bouts
from pitfighter.tournaments.views.tournament import TournamentPage

LATEST_LINES = 4


def bout_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = TournamentPage(request, tournaments__bouts__slug=slug)
    fought = Bout.objects.exclude(second=None).select_related("tournament", "first__player", "second__player")
    bout, member = get_object_or_404(fought, slug=slug), page.member
    _add_handlers(page, bout)
    if page.submit():
        return page.redirect()
    replay, is_gm = None if bout.winner else bout.replay(), member.is_organiser
    bout_state, sides = replay.state if replay else bout.state, dict(enumerate(bout.contenders))
    mine = [side for side, each in sides.items() if member.may_act_for(each.player_id or 0)]
    if is_gm:
        mine.append(GM)
    mine = [] if page.archived else mine
    # A GM whose screen the table can see asks for the players' view of it.
    sees_npcs = is_gm and "table" not in request.GET
    lines = [(line, line.for_the_gm if sees_npcs else line.public) for line in bout_state.lines]
    moves = bout.replayed_moves(replay) if replay else bout.active_moves
    latest = moves[-1] if moves and bout.round == bout.tournament.round else None
    is_own_typo = latest and latest.typed and latest.action.actor_id == member.pk and not bout_state.winner
    # Dice that were refused stay in their boxes, unless they were for an earlier question.
    typed = request.POST.dict() if isinstance(page.posted_form, forms.BoutAnswerForm) and not page.changed_facts else {}
    context: dict[str, object] = {
        "tournament": bout.tournament,
        "bout": bout,
        "bout_state": bout_state,
        "sees_npcs": sees_npcs,
        "fighters": [(fighter, sides[fighter.side], fighter.side in mine) for fighter in bout_state.fighters],
        "latest": [(line.faces, words) for line, words in lines[-LATEST_LINES:]],
        "news": lines[-1][1] if lines else "",
        "story": [(n, [words for _, words in said]) for n, said in groupby(lines, lambda pair: pair[0].round)],
        "may_take_back": latest and (is_gm or is_own_typo),
        "adjustment": page.form(forms.AdjustBoutForm),
        "paper": page.form(forms.PaperResultForm),
    }
    if replay:
        context |= {
            "chosen": [
                (sides[side], lulls.ACTIONS.get(choice, "Pass"))
                for side, choice in replay.secret_choices.items()
                if sides[side].player_id == member.pk or (sides[side].is_npc and sees_npcs)
            ],
            "rolled": [
                (sides[side], faces, asked.prompt) for side, (asked, faces) in replay.rolls_awaiting_foe.items()
            ],
            "questions": [
                {
                    "side": side,
                    "who": sides.get(side, "The GM"),
                    "question": question,
                    "mine": side in mine,
                    "hides_stats": side in sides and sides[side].is_npc and not sees_npcs,
                    "is_roll": isinstance(question, Roll),
                    "typed": typed if typed.get("side") == str(side) else {},
                    "barred": [] if side == GM else lulls.barred_actions(bout_state.fighters[side]),
                }
                for side, question in replay.questions.items()
            ],
            "both_roll": is_gm and sum(isinstance(each, Roll) for each in replay.questions.values()) > 1,
            "question_number": bout.question_version(replay),
            "set_aside": sum(len(move.steps) for move in bout.active_moves) - len(replay.history),
        }
    return page.render("tournaments/bout.html", context)


def _add_handlers(page: Page, bout: Bout) -> None:
    def answer(form: forms.BoutAnswerForm) -> Action:
        action = bouts.answer(form.actor, bout=bout, side=form.side, reply=form.reply())
        return action if form.choice else save_dice_choice(page.request, action, own=True)

    def roll(form: forms.BoutRollForm) -> Action:
        action = bouts.roll(form.actor, bout=bout, side=form.side, strike=form.strike)
        return save_dice_choice(page.request, action, own=False)

    page.on_quietly("answer", forms.BoutAnswerForm, answer)
    page.on_quietly("roll", forms.BoutRollForm, roll)
    page.on_quietly(
        "concede", forms.ConcedeForm, lambda f: bouts.concede(f.actor, bout=bout, side=f.side, leaves=f.leaves)
    )
    page.on_quietly(
        "adjust",
        forms.AdjustBoutForm,
        lambda f: bouts.adjust_in_bout(
            f.actor, bout=bout, side=f.side, what=f.what.lstrip("+-"), amount=f.signed_amount, note=f.note
        ),
    )
    page.on_quietly(
        "strike_again",
        forms.BoutSideForm,
        lambda f: bouts.adjust_in_bout(
            f.actor, bout=bout, side=f.side, what=AdjustmentKind.STRIKE_AGAIN, amount=1, note="a class feature"
        ),
    )
    page.on_quietly(
        "paper", forms.PaperResultForm, lambda f: bouts.record_paper_result(f.actor, bout=bout, side=f.side, hp=f.hp)
    )
    page.on_quietly("fight", PageForm, lambda f: bouts.fight_npc_bout(f.actor, bout=bout))
    page.on("take_back", PageForm, lambda f: bouts.take_back(f.actor, bout=bout))
