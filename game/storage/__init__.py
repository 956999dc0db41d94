"""What the game keeps for the player: settings, progress, saved games and their own levels."""
