import json
import subprocess
import sys

PROGRAM = """
import logging, pathlib, sys, structlog
from annie.core.logs import configure_logging
configure_logging(pathlib.Path(sys.argv[1]), "test")
try:
    raise ValueError(sys.argv[2])
except ValueError as error:
    structlog.get_logger().error("ours", error=error, count=3)
    logging.getLogger("library").exception("GET /bot%s/getMe " + sys.argv[2], sys.argv[2])
"""


def test_neither_an_exception_nor_a_library_can_put_text_in_the_log(tmp_path):
    (tmp_path / "logs").mkdir()

    subprocess.run([sys.executable, "-c", PROGRAM, tmp_path, "marmalade"], check=True)

    written = (tmp_path / "logs/test.log").read_text()
    ours, library = map(json.loads, written.splitlines())
    assert "marmalade" not in written
    assert (ours["event"], ours["error"], ours["count"]) == ("ours", "ValueError", 3)
    assert (library["logger"], library["error"]) == ("library", "ValueError")
