import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize("service", ["context", "voice"])
def test_onnxruntime_keeps_no_device_id_and_no_events_to_upload(service, tmp_path):
    # None of this process's environment, in which it is already turned off.
    bare = {"HOME": tmp_path, "TMPDIR": tmp_path, "PYTHONPATH": os.pathsep.join(sys.path)}
    script = f"""
import os, annie.{service}
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
import onnxruntime
"""
    subprocess.run([sys.executable, "-c", script], env=bare, check=True)
    assert not list(tmp_path.iterdir())
