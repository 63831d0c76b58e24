import pytest

from kouyi import Translator
from kouyi.documents.batch import Batch
from kouyi.documents.planning import Task

TERMS = {
    "老舅": "Uncle Bo",
    "蓝鲸号": "Blue Whale",
    "妙算": "=SUM(A1)",
    "竖杠": "A|b <i>c</i>",
    "价目": "Price",
    "售价": "Price",
}


@pytest.fixture(scope="package")
def translator(tmp_path_factory):
    translator = Translator(home=tmp_path_factory.mktemp("documents"))
    for term in TERMS.items():
        translator.glossary.add(*term)
    return translator


@pytest.fixture
def english(translator):
    return lambda chinese: translator.translate(chinese).english


@pytest.fixture
def run_file(translator, tmp_path):
    """Translates one file, and returns the outcome."""

    def run(source, suffix=None, **options):
        task = Task(source, tmp_path / "out" / (source.stem + (suffix or source.suffix)))
        (outcome,) = Batch(translator, overwrite=True, threads=1, **options).run([task])
        return outcome

    return run


@pytest.fixture
def convert(run_file, tmp_path):
    """Translates a text as a file of that name, and returns the result's text."""

    def run(name, text, encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        outcome = run_file(tmp_path / name, **options)
        assert outcome.error is None
        return outcome.task.target.read_text("utf-8-sig")

    return run
