"""Small workflow files, written as a user would."""

import tomli_w

from openfang.system.files import write_atomically


def write_workflow(home, name, url, *clicks, **parameters):
    """Opens `url`, clicks each label, and reads the page."""
    steps = [{"do": "navigate", "url": url}, *({"do": "click", "target": label} for label in clicks)]
    tables = {"version": 1, "parameters": parameters, "steps": [*steps, {"do": "read", "what": "page"}]}
    write_atomically(home.workflows / f"{name}.toml", tomli_w.dumps(tables))
