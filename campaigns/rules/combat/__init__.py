"""The referee: each blow, throw, fall, spell and test, as scores to show and as dice to roll.

Start at combatant.py, a fighter with his rules, and score_breakdown.py, what the referee says of a roll.
"""
