"""One small maze in many dialects, and the ways that people save a file."""

WALLS = (
    "#######",
    "    # #",
    "### # #",
    "#     #",
    "# ### #",
    "#   #  ",
    "#######",
)
OPEN = "\n".join(WALLS) + "\n"
MARKED = "#######\n#S  # #\n### # #\n#     #\n# ### #\n#   #E#\n#######\n"
PACKED = OPEN.replace("#", "1").replace(" ", "0")
LINE_ART = "+--+--+--+\n      |  |\n+--+  +  +\n|        |\n+  +--+  +\n|     |   \n+--+--+--+\n"


def spaced(text, separator, before="", after=""):
    return "".join(before + separator.join(row) + after + "\n" for row in text.splitlines())


DIALECTS = {
    "hash": OPEN,
    "star": OPEN.replace("#", "*"),
    "dots": OPEN.replace(" ", "."),
    "dashes": OPEN.replace(" ", "-").replace("#", "%"),
    "blocks": OPEN.replace("#", "█"),
    "noughts and crosses": OPEN.replace("#", "X").replace(" ", "O"),
    "spaced": spaced(OPEN, " "),
    "spaced dots": spaced(OPEN.replace(" ", "."), " ", before=" "),
    "packed matrix": PACKED,
    "inverted matrix": OPEN.replace("#", "0").replace(" ", "1"),
    "spaced matrix": spaced(PACKED, " "),
    "commas": spaced(PACKED, ","),
    "semicolons": spaced(PACKED, ";"),
    "tabs": spaced(PACKED, "\t"),
    "decimals": spaced(PACKED, ".0,", after=".0"),
    "lists": spaced(PACKED, ", ", before="  [", after="],"),
    "printed array": "[" + spaced(PACKED, " ", before=" [", after="]").strip() + "]\n",
    "quoted rows": spaced(OPEN, "", before='    "', after='",'),
    "empty fields": spaced(OPEN, ",").replace(" ", ""),
    "line art": LINE_ART,
    "round posts": LINE_ART.replace("+", "o"),
    "no posts": LINE_ART.replace("+", " "),
    "box drawing": LINE_ART.replace("+", "┼").replace("-", "─").replace("|", "│"),
    "underscores": "_______\n __ | |\n|  _  |\n|___|_ \n",
}
SAVINGS = {
    "as it is": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "trimmed": lambda text: "\n".join(row.rstrip() for row in text.splitlines()),
    "padded": lambda text: text.replace("\n", "   \n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "blank lines round it": lambda text: f"\n\n{text}\n\n",
    "blank line in it": lambda text: "\n\n".join(text.rsplit("\n", 3)[:2]) + "\n" + text.split("\n")[-2],
    "blank line after the top": lambda text: text.replace("\n", "\n\n", 1),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: f"# A small maze\n{text}",
    "underlined title": lambda text: f"Maze\n====\n{text}",
    "banner": lambda text: f"############\n# Level 10 #\n############\n\n{text}",
    "size": lambda text: f"7 7\n{text}",
    "ones and noughts above": lambda text: f"11\n10 11\n{text}",
    "note below": lambda text: f"{text}Solved in 10 steps.\n",
}
