import subprocess
import sys
import tempfile
from pathlib import Path

from openfang.web.engine.profiles import Profile

DIES = "from openfang.web.engine.profiles import Profile; p = Profile(None, None); p.acquire(); print(p.folder, end='')"


def test_a_dead_process_s_throwaway_profile_is_removed_and_a_live_one_s_stays(home, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    live, new = Profile(home, None), Profile(home, None)
    live.acquire()
    abandoned = Path(subprocess.check_output([sys.executable, "-c", DIES], text=True))
    assert abandoned.exists()

    new.acquire()

    assert sorted(tmp_path.iterdir()) == sorted([live.folder, new.folder])
