from collections import Counter

import pytest

from campaigns.models import ActionKind, Answer, Entrant, Phase, TaskKind, Warrior
from campaigns.models.kinds import task_kind
from campaigns.rules.rulebook import shipped_rules
from pitfighter.corrections.audit import audit_mismatches
from tests.background import sample_league
from tests.factories import UserFactory

MATCHES, FEWEST_FOR_A_LIST = 160, 4
OPTIONAL_STEPS = {TaskKind.VENTURE, TaskKind.SEEK, TaskKind.SEARCH, TaskKind.LOCATION}
# Captives are too few to count on any one of these.
FATES = {TaskKind.CAPTIVE_FATE, TaskKind.DRAG_OFF, TaskKind.SELL_CAPTIVE}


@pytest.mark.long
@pytest.mark.django_db
def test_every_list_plays_a_league_that_leaves_nobody_stuck():
    lists = shipped_rules().warbands
    campaign = sample_league(
        UserFactory(username="organiser"), [None] * len(lists), matches=MATCHES, seed=3, table_every=3, shop_every=1
    )
    played = Counter(Entrant.objects.filter(match__phase=Phase.SETTLED).values_list("team__warband", flat=True))
    rolled = {task_kind(task) for task in Answer.objects.filter(ends_task=True).values_list("task", flat=True)}
    assert list(audit_mismatches(campaign)) == []
    assert not Entrant.objects.unfinished().exclude(match__phase=Phase.BOOK).exists()
    assert campaign.matches.filter(phase__in=(Phase.SETTLED, Phase.ABANDONED)).count() == MATCHES
    assert [slug for slug in lists if played[slug] < FEWEST_FOR_A_LIST] == []
    assert OPTIONAL_STEPS - rolled == set()
    assert FATES & rolled
    assert Warrior.objects.filter(hired_as__hired=True, appearances__isnull=False).exists()
    assert Warrior.objects.filter(hired_as__dramatis_persona=True).exists()
    assert campaign.matches.filter(by_app=True, phase=Phase.SETTLED).exists()
    assert campaign.actions.filter(verb=ActionKind.CONFIRM_RESULT, match__kind="pit").exists()
    assert campaign.actions.filter(verb=ActionKind.AMEND_MATCH, match__by_app=False).exists()
