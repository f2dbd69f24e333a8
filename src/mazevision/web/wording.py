"""Messages for the browser, where the command line's options mean nothing."""

import re

from mazevision.batch.reports.wording import printable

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
OPTION = re.compile(rf"(?<=\s)({'|'.join(BUTTONS)})\b( X,Y(:X,Y)?)?")


def with_buttons(message: str) -> str:
    """Return the message with each fix called by the name of its button."""
    return printable(OPTION.sub(lambda match: f"“{BUTTONS[match[1]]}”", message))
