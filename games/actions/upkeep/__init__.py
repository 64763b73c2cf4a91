"""What runs with nobody looking: the clock, outages, housekeeping and repairs."""
