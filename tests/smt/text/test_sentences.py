import pytest

from smt.personal.memory import Memory
from smt.text.splitting import MAX_WORDS


@pytest.mark.parametrize(
    "line", ["你明天有空吗", "洗手间在哪里", "你去不去", "这个多少钱", "你 叫 什么 名字", "你好吗。"]
)
def test_question_without_its_mark(preparer, line):
    (sentence,) = preparer.sentences(line)
    assert sentence.question
    assert sentence.words[-1] == "?"


@pytest.mark.parametrize("line", ["我明天有空", "我不知道他去哪里了", "我什么都不想吃", "不"])
def test_statement_without_its_mark(prepared, line):
    assert prepared(line) == line + "。*"


def test_run_on_speech_is_parted(prepared):
    assert prepared("你有空吗我想请你吃饭") == "你有空吗?*|我想请你吃饭。*"
    assert "下雨,*" in prepared("如果明天下雨我们就不去了")


def test_space_between_phrases_is_a_pause(prepared):
    assert "*" in prepared("今天真热 想吃西瓜").removesuffix("。*")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("你好.我是学生.", "你好。|我是学生。"),
        ("真的？！太好了！！", "真的?|太好了!"),
        ("他说：“走吧。”我们就走了。", '他说:|{"}|走吧。|{"}|我们就走了。'),
        ("“我在看《活着》。”", '{"}|我在看‘活着’。|{"}'),
        ("我看了（很好看。真的）这本书。", "我看了(很好看。真的)这本书。"),
        ("《你是谁？》是一本书。", '"你是谁?"是一本书。'),
        ("【通知】我想想……", "[通知]我想想…"),
        ("如果明天下雨我们就不去了。", "如果明天下雨我们就不去了。"),
        ("点击<b>这里</b>登录。", "点击|{<b>}|这里|{</b>}|登录。"),
        ("https://example.org", "{https://example.org}"),
        (" \u200b ", ""),
    ],
)
def test_splits_at_the_writers_own_marks(prepared, line, expected):
    assert prepared(line) == expected


def test_long_sentence_is_cut_at_commas(preparer):
    parts = preparer.sentences("我早上去市场买了很多新鲜的水果，" * 12 + "你呢？")
    assert all(len(part.tokens) <= MAX_WORDS for part in parts)
    assert {part.words[-1] for part in parts[:-1]} == {","}
    assert [part.continues for part in parts] == [False] + [True] * (len(parts) - 1)
    assert [part.question for part in parts] == [False] * (len(parts) - 1) + [True]


def test_term_wins_over_a_name(prepared):
    assert prepared("我找王小明。", Memory({"王小明": "Tim"}, {}, {})) == "我找{Tim}。"
    assert "{Tim}" in prepared("我找王小明。", Memory({"小明": "Tim"}, {}, {}))


def test_corrected_sentence_among_others(prepared):
    memory = Memory({}, {}, {"慢走": "Take care!"})
    assert prepared("慢走", memory) == "Take care!"
    assert prepared("谢谢。嗯，慢走。再见。", memory) == "谢谢。|Take care!|再见。"
