"""Cards that lie over a scene until they are answered."""
