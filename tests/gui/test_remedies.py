import pytest

from gui.language import set_language
from gui.language.remedies import without_commands
from kouyi.documents.doubts import DoubtList
from kouyi.documents.passages import Passage
from kouyi.downloads.catalogue import CATALOGUE
from kouyi.downloads.store import ModelStore
from kouyi.errors import KouyiError


def refusal(attempt, *arguments):
    with pytest.raises(KouyiError) as raised:
        attempt(*arguments)
    return str(raised.value)


@pytest.fixture
def messages(tmp_path):
    store, model = ModelStore(tmp_path / "v1. kouyi models"), CATALOGUE["whisper-base"]
    (store.folder / model.name).mkdir(parents=True)
    doubts = DoubtList()
    for _ in range(12):
        doubts.add(Passage("Chi.", doubts=("This could not be translated.",)))
    return {
        str(store.folder): refusal(store.require_recogniser, ""),
        str(store.folder / model.name): refusal(store.get, model),
        "2": doubts.notes()[-1],
    }


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_cause_stays_and_the_command_goes(qapp, messages, language):
    set_language(language)
    for cause, message in messages.items():
        assert "kouyi " in message.replace(cause, "")
        rest = without_commands(message)
        assert cause in rest
        assert "kouyi" not in rest.replace(cause, "")
        assert any(map(str.islower, rest.replace(cause, ""))) == (language == "en")


def test_a_users_words_that_look_like_a_command_stay(qapp):
    set_language("en")
    note = "Check “Type: kouyi is good.”: This could not be translated."
    assert without_commands(note) == note
