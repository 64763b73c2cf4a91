"""An embedded server's data as a whole: backing it up, restoring it, and moving it out."""
