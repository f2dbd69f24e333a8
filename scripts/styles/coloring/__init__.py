"""Children's colouring pages and printable worksheets, whose mazes have walls."""

from styles.coloring import figures, materials, worksheets

STYLES = [*figures.STYLES, *materials.STYLES, *worksheets.STYLES]
