"""What every change to a game goes through: its lock, its turns and its end."""
