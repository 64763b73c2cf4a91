"""The read path: frozen views of a game that hold only what one viewer may see."""
