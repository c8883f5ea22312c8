"""The campaign as a whole: what waits on each player, standings, history and the public pages."""
