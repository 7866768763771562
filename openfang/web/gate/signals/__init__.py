"""What the gate can see. Each function is one signal, named for the table in `rules.py`; none of them decides."""
