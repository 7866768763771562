"""One reading of a page, for the gate and the skills alike. It is pure: facts go in, and meanings come out."""
