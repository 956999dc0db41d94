"""Numbered tours as a person solves them: the sheet, the rules of deduction, chains of them, and the hints."""
