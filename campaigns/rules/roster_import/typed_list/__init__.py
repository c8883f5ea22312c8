"""Reading a roster that was typed as a list: a line that names a unit starts a warrior, and what follows is his."""
