"""Maze pictures from an image search: children's pages, abstract graphics, toys and old plans."""

from styles.downloads import abstract, children, objects, trails

STYLES = [
    children.stock_preview,
    children.place_mat,
    children.sunday_school,
    children.holiday_sheet,
    children.tight_crop,
    trails.tracing_path,
    trails.outlined_trails,
    trails.town_roads,
    trails.burrow,
    abstract.ring_labyrinth,
    abstract.nested_polygons,
    abstract.silhouette,
    abstract.tone_on_tone,
    abstract.neon,
    abstract.heavy_black,
    abstract.answer_key,
    objects.isometric,
    objects.tabletop,
    objects.brick_toy,
    objects.engraved_plan,
]
