"""What a user has put right on a page: walls, passages, ends and confirmations, applied and remembered."""
