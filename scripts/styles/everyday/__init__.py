"""Everyday mazes: hand drawings, screenshots, and the plain conventions of generators and textbooks."""

from styles.everyday import drawings, grids, screens, shapes

STYLES = [
    drawings.ballpoint_notebook,
    drawings.felt_pen,
    drawings.whiteboard,
    drawings.chalk,
    drawings.floor_tape,
    drawings.pencilled_printout,
    screens.scratch_project,
    screens.neon_browser_game,
    screens.tile_dungeon,
    screens.plot_with_axes,
    grids.closed_grid,
    grids.borderless,
    grids.solid_blocks,
    grids.pixel_maze,
    grids.fat_ink,
    grids.distance_tint,
    grids.many_entrances,
    shapes.polar,
    shapes.honeycomb,
    shapes.triangles,
]
