"""What any site needs: queries, tasks, streams, limits, links. It knows nothing of Dudo."""
