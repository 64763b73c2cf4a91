"""Reports, blocks, sanctions, and the record of what staff have done."""
