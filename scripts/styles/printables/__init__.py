"""Everyday mazes: children's worksheets, hand drawings and screenshots."""

from styles.printables import drawings, screens, worksheets

STYLES = [*worksheets.STYLES, *drawings.STYLES, *screens.STYLES]
