"""The errors that users see. Each message is a sentence that names the cause and what to try."""


class MazevisionError(Exception):
    """The base of every error that mazevision raises on purpose."""

    exit_status = 3


class UsageError(MazevisionError):
    """The options make no sense, alone or for this input."""

    exit_status = 2


class ReadError(MazevisionError):
    """An input could not be used."""


class WriteError(MazevisionError):
    """An output could not be written."""
