"""Files, processes and the desktop of the machine that OpenFang runs on."""
