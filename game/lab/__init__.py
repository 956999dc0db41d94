"""The Lab: searches that race on one clock, the user's own among them."""
