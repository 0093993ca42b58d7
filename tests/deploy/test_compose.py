"""What must stay true of the container files. No test runs Docker."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

from annie.cli.processes.names import SERVICES, local_services, private_servers
from annie.cli.processes.servers import _POSTGRES_OPTIONS, _REDIS_OPTIONS
from annie.core.addresses import listen_address, own_names, service_url
from annie.core.settings import Settings, load_settings, variable_name

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "docker-compose.yml").read_text()
CONTAINERS = yaml.safe_load(TEXT)["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")


def test_nothing_is_open_or_unwatched_and_no_password_has_a_default():
    assert {*SERVICES, "postgres", "redis", "neo4j"} <= CONTAINERS.keys()
    for container in CONTAINERS.values():
        assert container["healthcheck"]["test"] and container["volumes"]
        assert all(port.startswith("127.0.0.1:") for port in container.get("ports", []))
    assert set(re.findall(r"\$\{\w*PASSWORD(..)", TEXT)) == {":?"}
    assert re.findall(r"^USER (.*)", DOCKERFILE, re.M) == ["1000:1000"]
    ignored = (ROOT / ".dockerignore").read_text().split()
    assert "*" in ignored
    assert all((ROOT / line[1:]).exists() for line in ignored if line.startswith("!"))


def test_the_servers_forget_and_sync_as_the_private_ones_do():
    redis = CONTAINERS["redis"]["command"]
    flags = dict(zip(redis[1::2], redis[2::2], strict=True))
    for name in ("appendonly", "appendfsync", "aof-use-rdb-preamble", "save"):
        assert flags[f"--{name}"] == _REDIS_OPTIONS[name]
    for name in ("wal_recycle", "log_min_error_statement", "log_error_verbosity"):
        assert f"--{name}={_POSTGRES_OPTIONS[name]}" in CONTAINERS["postgres"]["command"]


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_finds_the_others_and_is_checked_where_it_listens(name, monkeypatch, tmp_path):
    container = CONTAINERS[name]
    given = dict(re.findall(r"(ANNIE_\w+)=(\S+)", DOCKERFILE)) | container["environment"]
    assert given.keys() <= set(map(variable_name, Settings.model_fields))
    for variable, value in given.items():
        value = re.sub(r"\$\{\w+:\?[^}]*}", "password", value)
        monkeypatch.setenv(variable, re.sub(r"\$\{\w+:?-([^}]*)}", r"\1", value))
    settings = load_settings(tmp_path)

    assert find_spec(f"{container['command'][-1]}.__main__").parent == f"annie.{name}"
    assert (local_services(settings), private_servers(settings)) == ([], [])
    mounted = {volume.rpartition(":")[2] for volume in container["volumes"]}
    assert mounted == {given["ANNIE_HOME"], str(settings.cache), str(settings.backup_folder)}
    check = container["healthcheck"]["test"][-1]
    if "ports" in container:
        host, port = listen_address(settings, name)
        assert (host, service_url(settings, name)) == ("0.0.0.0", f"http://{name}:{port}")
        assert name in own_names(settings, name)
        assert container["ports"] == [f"127.0.0.1:{port}:{port}"]
        assert check == f"http://127.0.0.1:{port}/health"
    else:
        assert f"/run/{name}@" in check
