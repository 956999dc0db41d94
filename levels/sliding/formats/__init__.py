"""The readers of sliding levels in outside formats."""
