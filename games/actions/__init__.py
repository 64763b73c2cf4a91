"""The write path: the only code that changes a game, whoever asks."""
