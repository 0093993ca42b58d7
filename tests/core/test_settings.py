import stat

import pytest

from annie.core.errors import AnnieError
from annie.core.home import open_home, save_settings
from annie.core.settings import load_settings


def test_secrets_are_made_once_and_kept_from_other_users(tmp_path):
    first, second = open_home(tmp_path / "home"), open_home(tmp_path / "home")

    assert first.token == second.token != first.omi_secret
    assert len(first.token.get_secret_value()) >= 32
    assert stat.S_IMODE((tmp_path / "home/annie.env").stat().st_mode) == 0o600


def test_the_environment_beats_the_file(tmp_path, monkeypatch):
    (tmp_path / "annie.env").write_text("ANNIE_OWNER=Noor\nANNIE_LANGUAGE=de\n")
    monkeypatch.setenv("ANNIE_OWNER", "Ines")

    settings = load_settings(tmp_path)

    assert (settings.owner, settings.language) == ("Ines", "de")


def test_a_file_as_people_type_it_is_read_and_their_lines_are_kept(tmp_path):
    typed = '\ufeff# mine\r\n\r\nexport annie_owner = "Noor H"\r\nANNIE_TIMEZONE=america/new york'
    (tmp_path / "annie.env").write_bytes(typed.encode())

    settings = open_home(tmp_path)
    assert (settings.owner, settings.timezone) == ("Noor H", "America/New_York")

    save_settings(tmp_path, {"owner": "O'Neil \\ #1"})
    assert load_settings(tmp_path).owner == "O'Neil \\ #1"
    assert "# mine" in (tmp_path / "annie.env").read_text()


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("ANNIE_TIMEZONE=Mars/Olympus", "ANNIE_TIMEZONE"),
        ("ANNIE_KERNEL_PORT=seventy", "ANNIE_KERNEL_PORT"),
        ("ANNIE_KERNEL_PORT=8100", "must all differ"),
        ("ANNIE_LLM_URL=http://127.0.0.1:1/v1", "ANNIE_LLM_MODEL"),
        ("ANNIE_PUBLIC_URL=example.org", "ANNIE_PUBLIC_URL"),
        ("ANNIE_OMI_SECRET=hunter2/x", "ANNIE_OMI_SECRET"),
        ("ANNIE_DATABASE_URL=mysql://me:hunter2@db/x", "ANNIE_DATABASE_URL"),
        ("ANNIE_CLOUD_MODEL=some-model", "ANTHROPIC_API_KEY"),
    ],
)
def test_a_bad_setting_is_named_without_its_secret(tmp_path, line, named):
    (tmp_path / "annie.env").write_text(line)

    with pytest.raises(AnnieError) as raised:
        load_settings(tmp_path)

    assert named in str(raised.value)
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)
