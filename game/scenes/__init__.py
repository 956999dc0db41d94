"""The screens: home, a puzzle's levels, and the four ways to look at a game: play, review, Lab and editor."""
