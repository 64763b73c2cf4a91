"""The pages for choosing notices."""
