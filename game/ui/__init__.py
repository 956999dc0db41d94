"""What every screen is made of: theme, text, shapes, controls, widgets, layout, motion and sound."""
