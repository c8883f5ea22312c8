"""What Home and a campaign's front page tell a player: what waits on them, what is coming, and the news."""
