"""What the app decides when it runs a team, such as a house team: its founding, answers, line-ups and purchases."""
