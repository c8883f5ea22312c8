"""Leadership tests, such as those for fear, stupidity and being all alone."""
