"""`openfang browse`: direct commands on named pages."""
