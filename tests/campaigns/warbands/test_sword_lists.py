"""Every hired sword's printed figures, and who may hire him."""

import pytest

from campaigns.rules.career import rating_with_followers
from campaigns.rules.hired_swords import terms
from tests.campaigns.warbands.lists import RULES

# Grade, fee, upkeep, rating when hired, and M WS BS S T W I A Ld.
PRINTED = {
    "hired-pit-fighter": ("core", "30 gc", "15 gc", 22, "4 4 3 4 4 1 4 2 7"),
    "ogre-bodyguard": ("core", "80 gc", "30 gc", 25, "6 3 2 4 4 3 3 2 7"),
    "hired-halfling": ("core", "15 gc", "5 gc", 5, "4 2 4 2 2 1 4 1 8"),
    "warlock": ("core", "30 gc", "15 gc", 16, "4 2 2 3 3 1 4 1 8"),
    "freelancer": ("core", "50 gc", "20 gc", 21, "4 4 3 4 3 1 4 1 7"),
    "elf-ranger": ("core", "40 gc", "20 gc", 12, "5 4 5 3 3 1 6 1 8"),
    "hired-slayer": ("core", "25 gc", "10 gc", 12, "3 4 3 3 4 1 2 1 9"),
    "arabian-merchant": ("1a", "20 gc", "10 gc", 10, "4 2 2 3 3 1 4 1 7"),
    "beast-hunter": ("1a", "35 gc", "15 gc", 18, "4 3 4 3 4 1 4 2 7"),
    "highwayman": ("1a", "35 gc", "20 gc", 20, "4 3 4 3 3 1 3 1 7"),
    "imperial-assassin": ("1a", "40 gc", "20 gc", 22, "4 4 4 3 3 1 5 2 8"),
    "roadwarden": ("1a", "40 gc", "20 gc", 22, "4 3 4 3 3 1 3 1 8"),
    "tilean-marksman": ("1a", "30 gc", "15 gc", 16, "4 3 4 3 3 1 3 1 7"),
    "bard": ("1b", "20 gc", "10 gc", 8, "4 3 3 3 3 1 3 1 7"),
    "big-game-hunter": ("1b", "40 gc", "18 gc", 16, "4 3 4 3 3 1 4 1 7"),
    "black-orc-overseer": ("1b", "60 gc", "40 gc", 15, "4 4 3 4 4 1 2 1 7"),
    "bounty-hunter": ("1b", "40 gc", "15 gc", 20, "4 4 3 4 3 1 4 1 8"),
    "chameleon-skink": ("1b", "70 gc", "12 gc", 16, "6 4 4 4 2 1 5 1 7"),
    "skryre-rat-ogre": ("1b", "100 gc", "1 shard", 25, "4 3 3 5 5 3 1 3 10"),
    "dark-elf-assassin": ("1b", "70 gc", "25 gc", 25, "5 5 5 4 4 1 7 1 8"),
    "hired-duellist": ("1b", "35 gc", "15 gc", 18, "4 4 3 3 3 1 4 2 7"),
    "dwarf-pathfinder": ("1b", "35 gc", "15 gc", 12, "3 4 3 3 4 1 2 1 9"),
    "hired-treasure-hunter": ("1b", "55 gc", "30 gc", 24, "3 5 4 3 4 1 2 1 9"),
    "elf-mage": ("1b", "45 gc", "", 23, "5 4 3 3 3 2 6 1 8"),
    "gaoler": ("1b", "30 gc", "15 gc", 18, "4 3 2 4 4 2 3 1 7"),
    "hired-halfling-thief": ("1b", "25 gc", "15 gc", 14, "4 2 4 2 2 1 4 1 7"),
    "human-scout": ("1b", "10 gc", "5 gc", 9, "4 3 3 3 3 1 4 1 6"),
    "kislev-ranger": ("1b", "30 gc", "15 gc", 15, "4 3 4 3 3 1 4 1 7"),
    "mule-skinner": ("1b", "35 gc", "15 gc", 20, "4 3 3 3 3 1 3 1 7"),
    "nomad-scout": ("1b", "30 gc", "15 gc", 12, "4 3 4 3 3 1 4 1 7"),
    "norse-shaman": ("1b", "45 gc", "25 gc", 25, "4 3 2 3 3 1 4 1 8"),
    "old-prospector": ("1b", "2 shards", "1 shard", 15, "4 2 2 3 3 1 3 1 9"),
    "lustrian-pathfinder": ("1b", "60 gc", "15 gc", 25, "4 3 4 3 3 1 4 1 8"),
    "priest-of-morr": ("1b", "35 gc", "", 5, "4 2 2 3 3 1 4 1 9"),
    "runesmith-journeyman": ("1b", "30 gc", "15 gc", 15, "3 4 3 3 4 1 2 1 9"),
    "hired-shadow-warrior": ("1b", "35 gc", "15 gc", 12, "5 4 4 3 3 1 6 1 8"),
    "snake-charmer": ("1b", "40 gc", "10 gc", 5 + 3 * 5, "4 2 2 3 3 1 4 1 7"),
    "araby-thief": ("1b", "30 gc", "15 gc", 22, "4 3 3 3 3 1 4 1 7"),
    "tomb-robber": ("1b", "30 gc", "15 gc", 20, "4 4 3 3 3 1 5 1 7"),
    "hired-warrior-priest": ("1b", "40 gc", "20 gc", 16, "4 3 3 3 3 1 4 1 8"),
    "hired-witch": ("1b", "30 gc", "15 gc", 14, "4 2 2 2 3 1 4 1 7"),
    "hired-witch-hunter": ("1b", "30 gc", "15 gc", 15, "4 4 4 3 3 1 4 1 8"),
    "wolf-priest-of-ulric": ("1b", "60 gc", "", 5, "4 3 2 3 3 1 3 1 8"),
    "aenur": ("core", "150 gc", "", 100, "5 8 4 4 3 2 7 3 8"),
    "bertha": ("core", "No fee", "", 105, "4 5 3 4 4 2 4 3 10"),
    "johann": ("core", "70 gc", "30 gc", 60, "4 3 6 4 3 2 6 1 7"),
    "veskit": ("core", "80 gc", "35 gc", 70, "5 5 4 4 4 2 5 4 8"),
    "marianna": ("1a", "150 gc", "75 gc", 90, "6 6 6 4 4 2 9 3 9"),
    "nicodemus": ("1a", "1 shard", "1 shard", 85, "4 3 3 4 4 2 3 1 8"),
    "marquand": ("1a", "30 gc", "", 60, "4 5 4 3 3 2 5 2 8"),
}
SWORDS = {slug: each for slug, each in RULES.hired_swords.items() if each.grade != "1c" and not each.is_follower}
PRIESTS = {slug: each for slug, each in RULES.warbands["middenheim"].units.items() if each.replaces}
DRAMATIS_PERSONAE = {"aenur", "bertha", "johann", "veskit", "marianna", "nicodemus", "marquand"}


def test_they_are_all_here_and_no_other():
    assert (SWORDS | PRIESTS).keys() == PRINTED.keys()


def test_the_dramatis_personae_are_one_of_each_and_gain_no_xp():
    personae = {slug: (each.most, each.learns) for slug, each in SWORDS.items() if each.dramatis_persona}
    assert personae == dict.fromkeys(DRAMATIS_PERSONAE, (1, "never"))


@pytest.mark.parametrize("slug", PRINTED)
def test_his_figures(slug):
    unit = (SWORDS | PRIESTS)[slug]
    profile = " ".join(map(str, unit.profile.values()))
    assert (
        unit.grade,
        terms.fee_text(unit),
        terms.upkeep_text(unit),
        rating_with_followers(RULES, unit),
        profile,
    ) == PRINTED[slug]


def words(text):
    return set(text.split())


# What each list is, for the purposes of hiring.
MERCENARIES = words("""reikland middenheim marienburg ostermarkers kislevites pit-fighters hochland-bandits pirates
    outlaws-of-stirwood-forest tileans merchant-caravans""")
GOOD_HUMANS = MERCENARIES | words("""averlanders sisters-of-sigmar witch-hunters arabian-tomb-raiders horned-hunters
    gunnery-school-of-nuln bretonnian-knights bretonnian-chapel-guard""")
POSSESSED = words("cult-of-the-possessed court-of-the-profane-pleasures")
DWARFS = words("dwarf-treasure-hunters dwarf-rangers")
SKAVEN = words("skaven-eshin skaven-pestilens")
UNDEAD = words("undead tomb-guardians restless-dead")
# Chaos Dwarfs take whoever works for Orcs.
CHAOS_DWARFS = words("black-dwarfs sons-of-hashut")
ORCS = words("black-orcs forest-goblins") | CHAOS_DWARFS
ELVES, SISTERS, HUNTERS = {"shadow-warriors"}, {"sisters-of-sigmar"}, {"witch-hunters"}
GOOD = GOOD_HUMANS | DWARFS | ELVES | {"mootlanders"}
HUMANS = GOOD_HUMANS | POSSESSED | {"norse-explorers"}
EVIL = POSSESSED | SKAVEN | UNDEAD | ORCS | {"dark-elves"}
ANY = GOOD | HUMANS | EVIL | {"lizardmen"}
# The Shadow Warriors take anyone who is neither evil nor a poisoner.
AS_MERCENARIES = MERCENARIES | ELVES
OUTLAWS = {"outlaws-of-stirwood-forest"}
NO_ELVES = DWARFS | CHAOS_DWARFS

WORKS_FOR = {
    "hired-pit-fighter": ANY - UNDEAD - SKAVEN,
    "ogre-bodyguard": ANY - SKAVEN,
    "hired-halfling": ANY - SKAVEN - UNDEAD - POSSESSED - CHAOS_DWARFS,
    "warlock": ANY - HUNTERS - SISTERS,
    "freelancer": AS_MERCENARIES | HUNTERS,
    "elf-ranger": (AS_MERCENARIES | HUNTERS) - {"pit-fighters"},
    "hired-slayer": AS_MERCENARIES | HUNTERS,
    "arabian-merchant": GOOD,
    "beast-hunter": ANY - SKAVEN - UNDEAD - ORCS - POSSESSED,
    "highwayman": ANY - SISTERS - HUNTERS - ELVES,
    "imperial-assassin": (ANY - HUNTERS - SISTERS - ORCS - SKAVEN - ELVES) | CHAOS_DWARFS,
    "roadwarden": GOOD,
    "tilean-marksman": ANY - SKAVEN - ORCS - UNDEAD,
    "bard": AS_MERCENARIES | SISTERS | HUNTERS,
    "big-game-hunter": HUMANS,
    "black-orc-overseer": ORCS,
    "bounty-hunter": ANY - POSSESSED - UNDEAD - SKAVEN - ORCS - OUTLAWS,
    "chameleon-skink": {"lizardmen"},
    "skryre-rat-ogre": SKAVEN,
    "dark-elf-assassin": EVIL - NO_ELVES,
    "hired-duellist": ANY - SKAVEN - UNDEAD,
    "dwarf-pathfinder": (HUMANS | DWARFS) - POSSESSED,
    "hired-treasure-hunter": AS_MERCENARIES | HUNTERS,
    "elf-mage": AS_MERCENARIES,
    "gaoler": HUNTERS,
    "hired-halfling-thief": AS_MERCENARIES | DWARFS,
    "human-scout": ANY - ORCS - POSSESSED,
    "kislev-ranger": AS_MERCENARIES | HUNTERS | DWARFS,
    "mule-skinner": ANY - POSSESSED - SKAVEN - UNDEAD,
    "nomad-scout": ANY,
    "norse-shaman": HUMANS - OUTLAWS,
    "old-prospector": ANY - DWARFS,
    "lustrian-pathfinder": ANY,
    "runesmith-journeyman": AS_MERCENARIES | HUNTERS,
    "hired-shadow-warrior": (HUMANS - EVIL) | ELVES,
    "snake-charmer": GOOD,
    "araby-thief": ANY - UNDEAD,
    "tomb-robber": GOOD,
    "hired-warrior-priest": ANY - EVIL - HUNTERS - {"middenheim"},
    "hired-witch": ANY - HUNTERS - SISTERS,
    "hired-witch-hunter": HUMANS - POSSESSED,
    "aenur": ANY - SKAVEN - UNDEAD - POSSESSED - NO_ELVES,
    "bertha": SISTERS,
    "johann": ANY - SKAVEN - UNDEAD - POSSESSED - ELVES,
    "veskit": SKAVEN,
    "marianna": ANY - HUNTERS - SISTERS - UNDEAD - ELVES - {"dark-elves"},
    "nicodemus": ANY - SKAVEN - UNDEAD - POSSESSED - HUNTERS,
    "marquand": ANY - SISTERS - HUNTERS,
}
# The lists whose rules name the only ones that they hire.
HIRES_ONLY = {
    **dict.fromkeys(words("beastmen-raiders carnival-of-chaos amazons-lustria amazons-mordheim"), ""),
    **dict.fromkeys(words("battle-monks-of-cathay cursed-cavalcade"), ""),
    **dict.fromkeys(words("orc-mob night-goblins"), "hired-pit-fighter ogre-bodyguard warlock black-orc-overseer"),
    "ostlanders": "ogre-bodyguard",
    "imperial-outriders": "freelancer roadwarden",
    "lustrian-reavers": "ogre-bodyguard hired-slayer tilean-marksman big-game-hunter",
    "maneaters": "ogre-bodyguard hired-halfling hired-halfling-thief",
    "marauders-of-chaos": "hired-pit-fighter ogre-bodyguard norse-shaman imperial-assassin hired-witch warlock",
}


@pytest.mark.parametrize("slug", RULES.warbands)
def test_whom_each_list_may_hire(slug):
    warband = RULES.warbands[slug]
    expected = {sword for sword, lists in WORKS_FOR.items() if warband.list_slug in lists}
    assert RULES.hired_swords_for(warband).keys() & SWORDS == words(HIRES_ONLY.get(warband.list_slug, "")) | expected
