"""What the public link and the TV link show, without a login."""
