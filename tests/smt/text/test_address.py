import pytest

from kouyi import Translator


@pytest.mark.parametrize(
    ("spoken", "meant"),
    [
        ("谢谢护士。", "谢谢,*护士。"),
        ("好的，謝謝你阿姨！", "好的,谢谢你,*阿姨!"),
        ("谢谢王医生。", "谢谢,*{Dr. Wang}。"),
        ("李老师早上好！", "{Teacher Li},*早上好!"),
        ("医生我头晕。", "医生,*我头晕。"),
    ],
)
def test_the_person_spoken_to_is_set_off(prepared, spoken, meant):
    assert prepared(spoken) == meant


@pytest.mark.parametrize(
    "line",
    [
        "谢谢医生的帮助。",
        "我想谢谢医生。",
        "妈妈知道了。",
        "老师请我吃饭。",
        "我对不起妈妈。",
        "谢谢你爸爸。",
        "妈妈我来照顾。",
        "医生我已经找了。",
    ],
)
def test_a_person_spoken_of_is_not(prepared, line):
    assert prepared(line) == line


@pytest.mark.parametrize(("line", "person"), [("谢谢护士。", "nurse"), ("你好，医生，我头晕。", "doctor")])
def test_the_person_spoken_to_takes_no_article(line, person):
    assert f", {person}" in Translator().translate(line).english
