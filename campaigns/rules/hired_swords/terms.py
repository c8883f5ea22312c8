"""A hired sword's terms in words, from the same fields that enforce them."""

from collections.abc import Iterator

from campaigns.rules.career import rating_with_followers
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Unit
from campaigns.rules.words import counted, gc, listed, tag_name


def name_with_partner(rules: Rulebook, unit: Unit) -> str:
    """His name, with his partner's if they are a famous pair."""
    partners = [rules.hired_swords[slug] for slug in unit.brings]
    return listed([unit.name, *(each.name for each in partners if each.dramatis_persona)])


def fee_text(unit: Unit) -> str:
    gold = gc(unit.cost) if unit.cost else ""
    shards = counted(unit.fee_shards, "shard") if unit.fee_shards else ""
    return listed(filter(None, [gold, shards])) or "No fee"


def upkeep_text(unit: Unit) -> str:
    if unit.upkeep_shards:
        return counted(unit.upkeep_shards, "shard")
    return gc(unit.upkeep) if unit.upkeep else ""


def upkeep_and_rating_text(rules: Rulebook, unit: Unit) -> str:
    then = f"Upkeep {due}" if (due := upkeep_text(unit)) else "No upkeep"
    return f"{then} · rating {rating_with_followers(rules, unit)}"


def upkeep_terms_text(unit: Unit) -> str:
    if unit.is_follower:
        return f"Added to that of the {tag_name(unit.leaves_with or '')}."
    rates = [f", or {gc(gold)} beside any {tag_name(tag)}" for tag, gold in unit.upkeep_beside.items()]
    rates += [f", or {gc(gold)} against any {tag_name(tag)}" for tag, gold in unit.upkeep_against.items()]
    rates += [
        f", or {gc(n)} if any {tag_name(tag)} leader fell to the team" for tag, n in unit.upkeep_for_leader.items()
    ]
    return f"Due after each {'fight' if unit.hired else 'match'}{''.join(rates)}. Leaves if it is not paid."


def hiring_conditions(rules: Rulebook, unit: Unit) -> Iterator[str]:
    if unit.dramatis_persona and not unit.is_follower:
        yield "Must be found by a hero after a match."
    if unit.dramatis_persona:
        yield "Rolls for injury as a hero does."
    if unit.agrees_on:
        yield f"Can be asked once after each match, and agrees on a D6 of {unit.agrees_on} or more."
    if unit.fee_item:
        yield f"Takes one {rules.items[unit.fee_item].name.lower()} in place of the fee."
    if unit.one_match_for:
        whom = "" if "anyone" in unit.one_match_for else f" with {listed(map(tag_name, unit.one_match_for), 'or')}"
        yield f"Stays for only one match{whom}."
    if unit.not_twice_running:
        yield "Never serves a team in two matches running."
    if unit.never_beside:
        yield f"Never serves beside anyone who counts as {listed(map(tag_name, unit.never_beside), 'or')}."
    for slug in dict.fromkeys(unit.brings):
        follower, count = rules.hired_swords[slug], unit.brings.count(slug)
        yield f"Comes with {follower.name if count == 1 else f'{count} {follower.plural}'}."
    if unit.leaves_with in rules.hired_swords:
        master = rules.hired_swords[unit.leaves_with]
        yield f"Does not stay without {'' if master.dramatis_persona else 'the '}{master.name}."
