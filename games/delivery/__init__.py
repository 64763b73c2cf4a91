"""Takes what the outbox owes and sends it, by each channel."""
