"""The model of a maze, its search and its generator. No pixels."""
