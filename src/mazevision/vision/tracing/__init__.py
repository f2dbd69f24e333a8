"""The walls of a maze of any shape as smooth lines, traced from its wall map."""
