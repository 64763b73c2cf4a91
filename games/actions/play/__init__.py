"""What a seated player does: move, plan, talk, nudge and come back."""
