"""Tasks on other processes and machines, through PostgreSQL. The only package that imports Procrastinate."""
