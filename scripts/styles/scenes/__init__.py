"""Children's illustrated activity pages: paths through a scene, or walls laid over one."""

from styles.scenes import adventure, nature, transport, walled

STYLES = [
    transport.town_roads,
    transport.race_track,
    transport.railway,
    transport.pipes,
    nature.rivers,
    nature.burrows,
    nature.white_trails,
    nature.stepping_stones,
    nature.tree_branches,
    adventure.treasure_map,
    adventure.ski_tracks,
    adventure.space_trails,
    adventure.colouring_paths,
    walled.undersea_walls,
    walled.hedge_garden,
    walled.ice_walls,
    walled.castle_walls,
    walled.candy_walls,
    walled.haunted_walls,
    walled.stock_preview,
]
