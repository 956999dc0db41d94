"""The maze on the screen: in play, in the Lab and in the editor."""
