"""The engine's values in words, for pages, errors and mail alike."""
