import plistlib
import shutil
import subprocess

import pytest
from typer.testing import CliRunner

from annie.cli.main import app
from annie.core.home import open_home


@pytest.fixture
def service(tmp_path):
    def run(*arguments, home=tmp_path / """Noor's "home" 100% $USER \\""", **environment):
        run.home = home
        arguments = ["service", *arguments, "--folder", str(tmp_path / "units")]
        return CliRunner().invoke(app, arguments, env={"ANNIE_HOME": str(home), **environment})

    return run


def test_a_systemd_unit_comes_and_goes(service, tmp_path):
    printed = service("install", "--manager=systemd", ANNIE_LLM_KEY="hush").stdout

    (unit,) = (tmp_path / "units").iterdir()
    written = unit.read_text()
    assert f'"ANNIE_HOME={tmp_path}/Noor\'s \\"home\\" 100%% $USER \\\\"\n' in written
    assert "hush" not in written + printed
    assert open_home(service.home).token.get_secret_value() not in written
    assert "will not see ANNIE_LLM_KEY" in printed
    if shutil.which("systemd-analyze"):
        verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True)
        assert verified.returncode == 0
        assert unit.name.encode() not in verified.stderr

    (wants := unit.with_name("default.target.wants")).mkdir()
    (wants / unit.name).symlink_to(unit)
    service("uninstall", "--manager=systemd")
    assert list((tmp_path / "units").rglob("*.service")) == []


def test_a_launchd_unit_names_its_home(service, tmp_path):
    service("install", "--manager=launchd")

    (unit,) = (tmp_path / "units").iterdir()
    written = plistlib.loads(unit.read_bytes())
    assert written["EnvironmentVariables"]["ANNIE_HOME"] == str(service.home)
    assert written["ProgramArguments"][-2:] == ["service", "run"]


def test_a_line_break_cannot_add_to_a_unit(service, tmp_path):
    result = service("install", home=tmp_path / "a\nExecStartPre=false")

    assert "cannot hold" in str(result.exception)
    assert not (tmp_path / "units").exists()
