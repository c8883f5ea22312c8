"""The referee: each blow, throw, fall, spell and test, as scores to show and as dice to roll.

Start at combatant.py, which is a fighter with his rules, and ruling.py, which is what the referee says of a roll.
"""
