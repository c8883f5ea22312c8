"""Two characters.

Ada is a level 3 fighter: +3 Str, +1 Dex, +2 Con, AC 11, 28 HP, +5 to hit for d5+3, Athletics +5.
Bo is a level 2 wizard: -1 Str, +2 Dex, -1 Con, +1 Wis, +2 Cha, AC 12, 8 HP, +1 to hit for d3-1, Insight +3.
"""

from pitfighter.tournaments.rules.characters import CharacterStats

ADA = CharacterStats(calling="fighter", hit_dice=(10,) * 3, scores=(16, 12, 14, 10, 10, 10), trained=("athletics",))


BO = CharacterStats(calling="wizard", hit_dice=(6, 6), scores=(8, 14, 8, 16, 12, 14), trained=("insight",))
