import pytest


@pytest.mark.parametrize(
    ("spoken", "meant"),
    [
        ("嗯那个我我想订一个房间。", "我想订一个房间。"),
        ("呃，那个，请问银行在哪？", "请问银行在哪?"),
        ("我想呃去那个那个银行。", "我想去那个银行。"),
        ("我，我不知道。", "我不知道。"),
        ("但是他他们没来。", "但是他们没来。"),
        ("我想我想喝水。", "我想喝水。"),
        ("对对对，就是就是这个。", "对,就是这个。"),
        ("不不不，我不去。", "不,我不去。"),
        ("哈哈哈哈哈哈哈。", "哈哈。"),
        ("嗯嗯嗯。", "嗯。"),
        ("我 想 喝 一 杯 咖啡 。", "我想喝一杯咖啡。"),
        ("你吃饭了么", "你吃饭了吗?*"),
        ("可以刷卡嘛", "可以刷卡吗?*"),
        ("你还是学生嘛？", "你还是学生吗?"),
        ("这不是很好嘛。", "这不是很好吗?"),
        ("我木有钱。", "我没有钱。"),
        ("我搭計程車去買滑鼠。", "我搭出租车去买鼠标。"),
    ],
)
def test_tidies_speech(prepared, spoken, meant):
    assert prepared(spoken) == meant


@pytest.mark.parametrize(
    "line",
    ["谢谢你让我看看。", "那个我不要。", "那个我已经买过了。", "告诉他他错了。", "我们研究研究。", "好啊。", "嗯?"],
)
def test_keeps_what_is_meant(prepared, line):
    assert prepared(line) == line


@pytest.mark.parametrize(
    "line", ["他还是个孩子嘛", "便宜点嘛", "来嘛", "你想去哪里嘛？", "这个嘛，我不知道", "这棵树木有毒"]
)
def test_what_only_looks_like_chat_spelling_is_kept(prepared, line):
    assert "吗" not in prepared(line) and "没" not in prepared(line)
