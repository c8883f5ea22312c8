"""The only code that writes to a campaign. Each service is named in the game's words."""
