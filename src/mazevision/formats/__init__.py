"""Images, PDF, SVG and text, in and out."""
