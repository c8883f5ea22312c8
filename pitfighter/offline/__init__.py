"""Installing the site on a phone, and what it shows without a connection."""
