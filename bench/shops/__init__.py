"""Six shopping jobs on real shop software, judged by each shop's own database."""
