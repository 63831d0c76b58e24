import json

import pytest

from kouyi.errors import KouyiError
from kouyi.settings import Settings, change_settings, load_settings, settings_file


def test_changes_persist_and_keep_each_other():
    assert load_settings() == Settings()
    change_settings(theme="dark", source="麦克风")
    change_settings(speed=1.5)
    assert load_settings() == Settings(theme="dark", source="麦克风", speed=1.5)


@pytest.mark.parametrize("content", [b"", b'{"version": 1, "the', b"[]", b"{}", b'{"version": "x"}', b"\xff\x00\x80"])
def test_a_damaged_file_is_set_aside(kouyi_home, content):
    settings_file().write_bytes(content)
    assert load_settings().theme == ""
    assert (kouyi_home / "settings.damaged.json").read_bytes() == content
    assert change_settings(theme="dark") == load_settings()


def test_damage_does_not_switch_the_history_back_on():
    change_settings(keep_history=False)
    settings_file().write_bytes(settings_file().read_bytes()[:-5])
    assert not load_settings().keep_history
    assert not load_settings().keep_history


def test_senseless_values_give_way_to_defaults_one_by_one():
    stored = {"version": 1, "speed": 99, "speak": "yes", "theme": [], "text_scale": None, "voice": "Ann", "what": 1}
    settings_file().write_text(json.dumps(stored))
    assert load_settings() == Settings(voice="Ann")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(encoding):
    settings_file().write_text('{"version": 1,\r\n"source": "麦克风"}', encoding)
    assert load_settings().source == "麦克风"


def test_a_newer_file_is_refused_untouched():
    settings_file().write_text('{"version": 2}')
    with pytest.raises(KouyiError, match="newer Kouyi"):
        change_settings(theme="dark")
    assert settings_file().read_text() == '{"version": 2}'


def test_a_senseless_change_is_refused():
    with pytest.raises(KouyiError, match="speed"):
        change_settings(speed=0)
