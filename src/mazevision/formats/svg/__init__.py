"""SVG: rewriting a file into what resvg can draw, and drawing it."""
