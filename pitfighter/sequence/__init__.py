"""The steps before and after a fight. No other code moves a match's phase or a team's step."""
