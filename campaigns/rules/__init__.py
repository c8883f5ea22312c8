"""The game itself: pure functions over frozen values, with no database and no source of chance."""
