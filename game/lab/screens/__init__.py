"""The Lab's screen, with a module for each of its cards, pages and menus."""
