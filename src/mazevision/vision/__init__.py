"""From the pixels of a page to mazes with candidate ends."""
