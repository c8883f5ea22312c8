"""What tells a campaign's own slugs from the shipped ones."""

# The suffix on the slug of everything that a campaign adds to the rules, and of nothing that is shipped.
OWN_SUFFIX = "_own"
