"""Combat rules as data: looking them up, which of them hold just now, and putting them into words."""
