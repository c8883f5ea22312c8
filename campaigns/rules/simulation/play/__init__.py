"""One fight: setting it up, playing its turns, and writing it down."""
