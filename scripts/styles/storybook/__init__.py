"""Illustrated mazes for children, as in activity books and on stock sites."""

from styles.storybook import paths, walls

STYLES = [
    paths.night_threads,
    paths.wallpaper_threads,
    paths.paper_ribbons,
    paths.meadow_tracks,
    paths.burrow,
    paths.touching_circles,
    paths.orbits,
    paths.rounded_panel,
    paths.who_gets_there,
    paths.which_prize,
    paths.toy_roads,
    paths.sea_currents,
    paths.shape_tunnels,
    walls.tummy,
    walls.close_frame,
    walls.walls_of_things,
    walls.picture_islands,
    walls.garden_hedges,
    walls.honeycomb,
    walls.cobweb,
]
