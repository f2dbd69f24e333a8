"""Maps of tiles in many looks, and ruled pictures that are no maze."""
