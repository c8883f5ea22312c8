"""Any result that a match's line-ups allow, for tests that correct one at random."""

from campaigns.models import Role
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services import results
from pitfighter.matches.services.phases import entrants_of


def made_up_result(match, rng):
    fielded = [each for each in entrants_of(match) if not each.has_nobody]
    fighters = list(match.fighters.filter(role=Role.PICKED))
    winner = rng.choice(fielded)
    last_standing = next(fighter for fighter in fighters if fighter.entrant_id == winner.pk)
    wounds, out, infected = {}, {}, []
    for victim in fighters:
        foes = [fighter for fighter in fighters if fighter.entrant_id != victim.entrant_id]
        danger = 0.8 if victim.monster else 0.15 if victim.entrant_id == winner.pk else 0.35
        if foes and victim != last_standing and rng.random() < danger:
            striker = rng.choice(foes)
            wounds[striker.slug, victim.slug] = 3 if victim.monster else 1
            out[victim.slug] = striker.slug
            infected += [victim.slug] * (results.can_catch_rot(victim, [striker]) and rng.random() < 0.5)
    drawn = len(fielded) > 1 and rng.random() < 0.08
    return ReportedResult(None if drawn else winner.slug, wounds, out, infected=infected)
