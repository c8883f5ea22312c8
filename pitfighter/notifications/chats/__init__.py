"""Posting to a campaign's Discord, Slack or Telegram."""
