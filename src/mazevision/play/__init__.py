"""Walking a maze: the rules, and apart from them the window."""
