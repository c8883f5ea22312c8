"""The best of a night or a season. Of equals the first is named, and the sentence says that it was matched."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from campaigns.models import Entrant, MatchKind, Team
from campaigns.rules.words import counted, gc, listed, signed
from pitfighter.league import honours
from pitfighter.league.recaps.period import FoughtMatch, RecapPeriod
from wagers.models import odds_on, price_on

SHORTEST_RUN = 3
LEAST_DEEDS = 2
MOST_EQUALS = 2


@dataclass(frozen=True)
class Award:
    title: str
    winner: str
    figure: str
    sentence: str
    team: Team | None = None
    # Its figure is gold or odds.
    is_gold: bool = False


def awards_for(period: RecapPeriod) -> list[Award]:
    kinds = (_upset, _payout, _warriors, _bettor, _winning_run, _rise)
    return [award for kind in kinds for award in kind(period)]


def biggest_upset(period: RecapPeriod) -> tuple[FoughtMatch, Entrant] | None:
    """The Low Man's win at the longest odds, and of those, across the widest gap in rating."""

    def size(upset: tuple[FoughtMatch, Entrant]) -> tuple[Fraction, int]:
        fought, winner = upset
        odds, top = odds_on(winner), max(each.rating or 0 for each in fought.entrants)
        return Fraction(odds.returned, odds.staked), top - (winner.rating or 0)

    upsets = [(each, each.winner) for each in period.fought_matches if each.is_upset and each.winner]
    return max((upset for upset in upsets if upset[1].team.is_ranked), key=size, default=None)


def _upset(period: RecapPeriod) -> Iterator[Award]:
    if upset := biggest_upset(period):
        fought, winner = upset
        beaten = f"{listed(map(str, fought.high_men))}, rated {fought.high_men[0].rating}"
        sentence = f"{winner}, rated {winner.rating}, beat {beaten}, in {fought.match}."
        price = price_on(winner, fought.match)
        sentence += f" A wager on them paid {price.multiplier_text}."
        yield Award("Biggest upset", str(winner), str(price.odds), sentence, winner.team, is_gold=True)


def _payout(period: RecapPeriod) -> Iterator[Award]:
    if paid := [(wager, each) for each in period.fought_matches for wager in each.wagers if wager.paid]:
        wager, fought = max(paid, key=lambda pair: pair[0].paid)
        sentence = f"{wager.bettor} put {gc(wager.stake)} on {fought.winner} in {fought.match}."
        sentence += _matched(each.paid for each, _ in paid)
        yield Award("Biggest payout", wager.bettor, gc(wager.paid), sentence, is_gold=True)


def _warriors(period: RecapPeriod) -> Iterator[Award]:
    rolls = {each: honours.honour_roll(period.campaign, each, period.within) for each in ("knockouts", "wounds")}
    rolls = {honour: roll for honour, roll in rolls.items() if roll}
    # The same warrior with the same score would be the same award twice.
    if len(rolls) > 1 and rolls["wounds"][0] == rolls["knockouts"][0]:
        del rolls["wounds"]
    best = honours.load_warriors_with_scores([roll[0] for roll in rolls.values()])
    for (honour, roll), (warrior, score) in zip(rolls.items(), best, strict=True):
        if not _stands_out([each for _, each in roll]):
            continue
        deed = f"dealt {counted(score, 'wound')}" if honour == "wounds" else f"took {score} out of action"
        sentence = f"{warrior}, of {warrior.team}, {deed}.{_matched(score for _, score in roll)}"
        title = "Most wounds" if honour == "wounds" else "Most foes taken out"
        yield Award(title, warrior.name, str(score), sentence, warrior.team)


def _stands_out(scores: list[int]) -> bool:
    best = max(scores)
    return best >= LEAST_DEEDS and scores.count(best) <= MOST_EQUALS


def _bettor(period: RecapPeriod) -> Iterator[Award]:
    profits: Counter[int] = Counter()
    for wager in period.wagers:
        profits[wager.bettor_id] += wager.paid - wager.stake
    for bettor, profit in (+profits).most_common(1):
        theirs = [each for each in period.wagers if each.bettor_id == bettor]
        name, won = theirs[0].bettor, sum(each.paid > 0 for each in theirs)
        # A single wager has had its due as a payout.
        if len(theirs) > 1:
            sentence = f"{name} won {won} of {len(theirs)} wagers.{_matched(profits.values())}"
            yield Award("Best bettor", name, f"{signed(profit)} gc", sentence, is_gold=True)


def _winning_run(period: RecapPeriod) -> Iterator[Award]:
    running: Counter[Team] = Counter()
    longest: Counter[Team] = Counter()
    for entrant in (entrant for each in period.matches_of_kind(MatchKind.PIT) for entrant in each.entrants):
        running[entrant.team] = running[entrant.team] + 1 if entrant.won and entrant.team.is_ranked else 0
        longest[entrant.team] = max(longest[entrant.team], running[entrant.team])
    for team, wins in longest.most_common(1):
        if wins >= SHORTEST_RUN:
            sentence = f"{team} won {wins} pit fights in a row.{_matched(longest.values())}"
            yield Award("Longest winning run", team.name, str(wins), sentence, team)


def _rise(period: RecapPeriod) -> Iterator[Award]:
    before: dict[Team, int] = {}
    after: dict[Team, int] = {}
    for entrant in (
        entrant for each in period.fought_matches if not each.match.is_exhibition for entrant in each.entrants
    ):
        if entrant.rating is not None and entrant.team.is_ranked and not entrant.team.is_gang:
            before.setdefault(entrant.team, entrant.rating)
            after[entrant.team] = entrant.rating if entrant.new_rating is None else entrant.new_rating
    rises = +Counter({team: after[team] - before[team] for team in before})
    for team, rise in rises.most_common(1):
        sentence = f"{team} went from a rating of {before[team]} to {after[team]}.{_matched(rises.values())}"
        yield Award("Biggest rise", team.name, signed(rise), sentence, team)


def _matched(scores: Iterable[int]) -> str:
    times = Counter(scores)
    others = times[max(times)] - 1
    return f" That was matched by {counted(others, 'other')}." if others else ""
