"""Sentences, tables and web pages about results, for every front end."""
