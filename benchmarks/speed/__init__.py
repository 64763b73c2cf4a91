"""What a running site costs in time and memory."""
