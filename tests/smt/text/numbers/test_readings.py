"""Model-written examples of each kind of quantity, and of what only looks like one."""

import pytest

from smt.text.numbers import find_quantities
from smt.text.tokens import Slot

COUNTS = {
    "四万八": "[48,000]",
    "大概二十来个": "[about 20]个",
    "超过一百多万": "[more than 1 million]",
    "预约二十来个": "预约[about 20]个",
    "满两百减三十": "[30 yuan off a purchase of 200 yuan]",
    "每满100元减20元": "[20 yuan off every 100 yuan]",
    "买一送一": "[buy one get one free]",
    "三万零一个": "[30,001]个",
    "一万五千亿": "[1.5 trillion]",
    "一亿二": "[120 million]",
    "二十万零五百": "[200,500]",
    "3万5": "[35,000]",
    "1万2千": "[12,000]",
    "三点一四": "[3.14]",
    "三十多万": "[more than 300,000]",
    "二十来个": "[about 20]个",
    "十七八个": "[17 or 18]个",
    "七八个": "[seven or eight]个",
    "两三百": "[200 or 300]",
    "三到五万": "[30,000 to 50,000]",
    "两百一晚": "[200]一晚",
    "八十一晚": "[80]一晚",
    "住十一晚": "住[11]晚",
    "负三": "[minus three]",
    "3个人": "[three]个人",
    "3+5=8": "[3]+[5]=[8]",
    "1500人": "[1,500]人",
    "第二十一层": "[21st]层",
    "第12页": "第[12]页",
    "住在21层": "住在[21st]层",
    "有21层": "有[21]层",
    "17岁生日": "[17th]生日",
    "3天-15天": "[three]天-[15]天",
}
CODES = {
    "幺三八零零幺三八零零零": "[138-0013-8000]",
    "八零六房间": "[806]房间",
    "八零六一个人": "[806]一个人",
    "打一二零": "打[120]",
    "+86 138 0013 8000": "[+86 138 0013 8000]",
    "010-12345678": "[010-12345678]",
    "13800138000张先生": "[13800138000]张先生",
    "订单号123456": "订单号[123456]",
    "血压140/90": "血压[140/90]",
    "座位是12A": "座位是[12A]",
    "五路车": "[5]路车",
    "十五号登机口": "[Gate 15]",
    "十五号床": "[15]号床",
}
MONEY = {
    "一百二十三块五": "[123.50 yuan]",
    "九块九九": "[9.99 yuan]",
    "五块零五分": "[5.05 yuan]",
    "三元五角": "[3.50 yuan]",
    "两毛五": "[0.25 yuan]",
    "两块半": "[2.50 yuan]",
    "壹佰贰拾元整": "[120 yuan]",
    "3.5亿美元": "[350 million dollars]",
    "一欧元": "[one euro]",
    "五百块港币": "[500 Hong Kong dollars]",
    "$1.5万": "[$15,000]",
    "500-1000元": "[500 to 1,000 yuan]",
    "这个三块": "这个[three yuan]",
    "三块五一斤": "[3.50 yuan per jin (500 g)]",
    "十块三斤": "[ten yuan][three jin (1.5 kg)]",
    "10块30分钟": "[ten yuan][30]分钟",
    "切成12块": "切成[12]块",
    "二元对立": "{two yuan}对立",
}
RATIOS = {
    "百分之零点五": "[0.5%]",
    "百分之十到二十": "[10 to 20%]",
    "20%-30%": "[20 to 30%]",
    "三分之二": "[two thirds]",
    "万分之一": "[one in 10,000]",
    "打八折": "[20% off]",
    "八五折": "[15% off]",
    "8.8折": "[12% off]",
    "五到七折": "[30 to 50% off]",
    "涨了三成": "涨了[30%]",
    "他八成忘了": "他{80%}忘了",
    "三比二": "[3 to 2]",
    "3-2": "[3-2]",
}
MEASURES = {
    "有没有大一号的": "有没有[one size larger]的",
    "这双小了半码": "这双[half a size smaller]",
    "要大两个号": "要[two sizes larger]",
    "我要最小一号的": "我要[the smallest size]的",
    "鞋大了一码半": "鞋[one and a half sizes larger]",
    "北大一号楼": "北大[Building 1]",
    "三十八度五": "[38.5 degrees]",
    "零下五度": "[minus five degrees]",
    "气温-5℃": "气温[-5℃]",
    "一米七五": "[1.75 meters]",
    "60千克": "[60 kilos]",
    "五千米": "[5,000 meters]",
    "三点五公斤": "[3.5 kilos]",
    "5kg": "[5kg]",
    "两斤苹果": "[two jin (1 kg)]苹果",
    "两斤三两": "[2.3 jin (1.15 kg)]",
    "二两饺子": "[two liang (100 g)]饺子",
    "血糖七点八": "血糖[7.8]",
    "每次两片": "每次[two tablets]",
    "一天半片": "一天[half a tablet]",
    "吃一片半": "吃[one and a half tablets]",
    "每次1/4片": "每次[a quarter of a tablet]",
    "两个半小时": "[two and a half hours]",
    "1小时20分钟": "[one hour and 20 minutes]",
    "两杯半水": "[two and a half cups]水",
    "心跳每分钟七十二次": "心跳[72 times per minute]",
    "时速三百公里": "[300 kilometers per hour]",
    "每小时三十个人": "每小时[30]个人",
    "三刻钟": "[45 minutes]",
    "1天": "[one day]",
}
TIMES = {
    "下午三点半": "[3:30 p.m.]",
    "下午3:30": "[3:30 p.m.]",
    "3:30PM": "[3:30 p.m.]",
    "凌晨两点": "[2 a.m.]",
    "夜里一点": "[1 a.m.]",
    "中午十二点": "[12 noon]",
    "差一刻八点": "[7:45]",
    "八点差五分": "[7:55]",
    "晚上差五分十二点": "[11:55 p.m.]",
    "三点零五": "[3:05]",
    "14时30分": "[14:30]",
    "今晚八点": "今晚[8 o'clock]",
    "周五十点": "周五[10 o'clock]",
    "那三点吧": "那[3 o'clock]吧",
    "八点一起走": "[8 o'clock]一起走",
    "八点三个人": "[8 o'clock]三个人",
    "3点30到5点": "[3:30]到[5 o'clock]",
    "一点到三点": "[1 o'clock]到[3 o'clock]",
    "下午2-4点": "[2 to 4 p.m.]",
    "我一到三点就困": "我一到[3 o'clock]就困",
}
DATES = {
    "二〇二四年三月五日": "[March 5, 2024]",
    "2024-03-05": "[March 5, 2024]",
    "2024年3月": "[March 2024]",
    "3月5日到8日": "[March 5th]到[the 8th]",
    "我五号走": "我[the 5th]走",
    "农历八月十五": "[the 15th day of the eighth lunar month]",
    "九八年": "[1998]",
    "两千零八年": "[2008]",
    "两千零二十四年": "[2024]",
    "2000年的历史": "[2,000]年的历史",
    "公元前221年": "[221 BC]",
    "上世纪八十年代": "[the 1980s]",
}
LEFT_TO_THE_GRAMMAR = """
    万一下雨 千万别去 周五千万别迟到 十分满意 一起等一下 有一点贵 早一点到 这一点十分重要 晚上一点胃口都没有
    快一点十分钟后到 这两点我同意 三点建议 三块蛋糕 我们一块去 一块五花肉 三角形 三十而立 一年半载 半斤八两
    三度获奖 三两个人 一片混乱 半片面包 几十万 十一假期 四年零三个月 我数一二三
    一个 两次 三天 第二 三月 十二月 星期三 两三个 一周三次 一日三餐
    """


@pytest.mark.parametrize(
    "readings", [COUNTS, CODES, MONEY, RATIOS, MEASURES, TIMES, DATES], ids=lambda r: next(iter(r))
)
def test_readings(read, readings):
    assert {chinese: read(chinese) for chinese in readings} == readings


def test_look_alikes_and_small_counts_stay_words(read):
    texts = LEFT_TO_THE_GRAMMAR.split()
    assert [read(text) for text in texts] == texts


@pytest.mark.parametrize(
    ("chinese", "slot", "human"),
    [
        ("四万八", Slot.NUMBER, ["48000", "forty-eight thousand"]),
        ("一百零五", Slot.NUMBER, ["a hundred and five"]),
        ("两三百", Slot.NUMBER, ["two or three hundred"]),
        ("第二十一", Slot.ORDINAL, ["twenty-first"]),
        ("二十美元", Slot.AMOUNT, ["$20", "twenty dollars"]),
        ("八折", Slot.AMOUNT, ["a 20% discount", "twenty percent off"]),
        ("三点半", Slot.TIME, ["half past three", "three thirty"]),
        ("七点三刻", Slot.TIME, ["a quarter to eight"]),
        ("三月五号", Slot.DATE, ["5th of March", "March 5"]),
        ("一九九六年", Slot.YEAR, ["nineteen ninety-six"]),
    ],
)
def test_variants_hold_what_translators_write(segmenter, chinese, slot, human):
    (span,) = find_quantities(chinese, segmenter)
    assert span.slot is slot
    assert set(human) <= set(span.variants)


def test_a_time_with_its_part_of_the_day_has_no_variant_without_it(segmenter):
    (span,) = find_quantities("下午三点", segmenter)
    assert "three in the afternoon" in span.variants
    assert {"three", "3", "3:00", "three o'clock"}.isdisjoint(span.variants)


@pytest.mark.parametrize("chinese", ["我们到加拿大一号了", "我住北大1号", "老大一号的飞机"])
def test_the_end_of_another_word_is_no_size(read, chinese):
    assert "size" not in read(chinese)
