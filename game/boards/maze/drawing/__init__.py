"""What play, the editor and the search view all draw with."""
