"""Mazes to print: new ones from a recipe, and those of a page drawn clean."""
