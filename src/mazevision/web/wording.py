"""Messages for the browser, where the command line's options mean nothing."""

import re

from mazevision.reports.wording import printable

BUTTONS = {
    "--start": "Start",
    "--end": "Finish",
    "--open": "Open",
    "--block": "Block",
    "--dismiss": "Dismiss",
    "--accept": "This route is right",
    "--no-maze": "Not a maze",
    "--via": "Via",
    "--one-way": "One way",
    "--rule": "Rule",
}
OPTION = re.compile(r"(?<=\s)--[a-z][a-z-]*( X,Y(:X,Y)?)?")
ADVICE_WITH_OPTION = re.compile(r"[;,.] [^;,.]*\s--[a-z].*?(?=\.(\s|$))")


def with_buttons(message: str) -> str:
    """Return the message with each fix called by the name of its button."""
    return without_options(OPTION.sub(lambda match: _button(match[0]), message))


def without_options(message: str) -> str:
    """Return the message less the advice that only the command line can follow."""
    return printable(ADVICE_WITH_OPTION.sub("", message))


def _button(option: str) -> str:
    name = BUTTONS.get(option.split()[0])
    return f"“{name}”" if name else option
