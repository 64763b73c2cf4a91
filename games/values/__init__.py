"""Plain values and the small rules on them, shared by every layer above. No database."""
