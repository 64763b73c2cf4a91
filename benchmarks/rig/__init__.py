"""What the benchmarks of a running site share."""
