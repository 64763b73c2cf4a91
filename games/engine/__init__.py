"""The rules of Dudo as pure functions on immutable values. Standard library only."""
