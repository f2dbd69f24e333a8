"""Pictures and reports made from answers."""
