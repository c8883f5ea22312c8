"""Taking captives and dealing with them, in the rulebook's ways and in a list's own."""
