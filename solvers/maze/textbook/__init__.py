"""The textbook algorithms that only a maze offers, for the Lab."""
