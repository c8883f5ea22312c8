"""Close combat: the charge, the order of blows, and one fighter's attacks."""
