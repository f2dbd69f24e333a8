"""The networks. `scripts/training` makes their weights; `docs/network.md` describes them."""
