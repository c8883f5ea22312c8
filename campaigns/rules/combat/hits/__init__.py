"""What follows any hit, whether from a blow, a throw, a fall or a spell: wounds, saves and injuries."""
