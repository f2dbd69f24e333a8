"""Generates pages and trains `mazevision.vision.network` on them. See docs/network.md."""
