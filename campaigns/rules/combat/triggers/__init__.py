"""Combat rules that something sets off, such as a hit, the start of a turn, or a player's word."""
