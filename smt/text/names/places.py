"""Streets, districts, buildings and firms: a name in pinyin, then what the thing is in English."""

import re
from collections.abc import Iterator

from smt.text.names.evidence import CERTAIN, POSSIBLE, Candidate, Run
from smt.text.names.lexicon import Lexicon
from smt.text.patterns import regex
from smt.text.pinyin import Pinyin
from smt.text.tokens import Slot


def _table(entries: str) -> dict[str, str]:
    return dict(entry.strip().split(" ", 1) for entry in entries.split(";"))


STREETS = _table("路 Road; 街 Street; 大街 Street; 大道 Avenue; 巷 Lane; 胡同 Hutong; 步行街 Pedestrian Street")
AREAS = _table("省 Province; 市 City; 县 County; 区 District; 新区 New Area; 镇 Town; 乡 Township; 村 Village")
_SITES = _table(
    "站 Station; 火车站 Railway Station; 地铁站 Subway Station; 机场 Airport; 国际机场 International Airport;"
    "广场 Square; 公园 Park; 大厦 Building; 小区 Residential Compound; 大桥 Bridge; 寺 Temple; 湖 Lake;"
    "酒店 Hotel; 大酒店 Hotel; 宾馆 Hotel; 医院 Hospital; 人民医院 People's Hospital; 大学 University;"
    "古镇 Ancient Town; 景区 Scenic Area; 风景区 Scenic Area; 中学 Middle School; 小学 Primary School"
)
_FIRMS = _table(
    "有限公司 Co., Ltd.; 股份有限公司 Co., Ltd.; 有限责任公司 Co., Ltd.; 公司 Company; 集团 Group; 银行 Bank"
)
_TRADES = _table(
    "科技 Technology; 技术 Technology; 信息 Information; 网络 Network; 软件 Software; 电子 Electronics;"
    "贸易 Trading; 商贸 Trading; 进出口 Import and Export; 国际 International; 实业 Industrial; 工业 Industrial;"
    "机械 Machinery; 设备 Equipment; 电器 Appliances; 电气 Electric; 化工 Chemical; 材料 Materials; 能源 Energy;"
    "食品 Food; 餐饮 Catering; 服装 Garment; 纺织 Textile; 家具 Furniture; 医药 Pharmaceutical; 制药 Pharmaceutical;"
    "医疗 Medical; 生物 Biological; 建筑 Construction; 建设 Construction; 工程 Engineering; 房地产 Real Estate;"
    "物流 Logistics; 汽车 Automobile; 投资 Investment; 控股 Holdings; 咨询 Consulting; 管理 Management; 服务 Services;"
    "文化 Culture; 传媒 Media; 广告 Advertising; 教育 Education; 旅游 Travel; 发展 Development; 智能 Intelligent;"
    "钢铁 Steel; 石油 Petroleum; 影业 Pictures; 航空 Aviation; 证券 Securities; 保险 Insurance; 物业 Property;"
    "集团 Group; 制造 Manufacturing; 通信 Communications; 环保 Environmental; 农业 Agriculture; 设计 Design"
)
_DIRECTIONS = _table("东 East; 西 West; 南 South; 北 North; 中 Middle")
# Ordinary words that most cities have a street named after.
_STREET_WORD = regex(
    "人民|解放|建设|和平|中山|胜利|文化|光明|新华|青年|友谊|幸福|朝阳|迎宾|长安|建国|复兴|世纪|中华|中央|民主|团结|"
    "前进|红旗|学院|工业|科技|花园|滨江|滨海|环城|延安|民生|民族|忠孝|仁爱|信义|长江|黄河|淮海|东风|育才|振兴|太平"
)


def _one_of(*tables: dict[str, str]) -> str:
    return "|".join(sorted((word for table in tables for word in table), key=len, reverse=True))


_KINDS = STREETS | AREAS | _SITES
_KIND = regex(_one_of(_KINDS))
_FIRM = regex(f"((?:{_one_of(_TRADES)}){{0,4}})({_one_of(_FIRMS)})")
_TRADE = regex(_one_of(_TRADES))
_ANY_FIRM = regex(_one_of(_FIRMS))
_WHICH_FIRM = regex(".{0,2}[一两几这那哪某每][家个间些]")
_BEFORE_PLACES = frozenset("在到去于是离往从") | AREAS.keys()

# Negative log probabilities.
_PLACE_COST = 11.5
_CUE = 2.0
_SITE_COST = 7.0
_FIRM_COST = 3.0  # that a firm is named at all, given the words that say it is one
_STEM_LENGTH_COSTS = {2: 0.2, 3: 2.0, 4: 4.0}


class PlaceNames:
    def __init__(self, lexicon: Lexicon, pinyin: Pinyin) -> None:
        self._lexicon = lexicon
        self._pinyin = pinyin

    def candidates(self, run: Run) -> Iterator[Candidate]:
        for kind in _KIND.finditer(run.text, 2):
            if run.is_edge(kind.end()) or (kind[0] in STREETS and run.text[kind.end()] == "上"):
                yield from self._places(run, kind.start(), kind.end())
                if len(kind[0]) > 1 and kind[0][1:] in _KINDS:  # 光大街 is 光大 Street
                    yield from self._places(run, kind.start() + 1, kind.end())
        if _ANY_FIRM.search(run.text):
            for firm in _FIRM.finditer(run.text):
                if run.is_edge(firm.end()):
                    yield from self._firms(run, firm)

    def known(self, chinese: str) -> str | None:
        listed = self._lexicon.get(chinese)
        return listed.english if listed and listed.slot is Slot.PLACE else None

    def _places(self, run: Run, stem_end: int, end: int) -> Iterator[Candidate]:
        kind = run.text[stem_end:end]
        yield from self._stems(run, stem_end, end, kind, "")
        if (kind in STREETS or kind == "站") and (direction := _DIRECTIONS.get(run.text[stem_end - 1])):
            yield from self._stems(run, stem_end - 1, end, kind, direction)

    def _stems(self, run: Run, stem_end: int, end: int, kind: str, direction: str) -> Iterator[Candidate]:
        for length, length_cost in _STEM_LENGTH_COSTS.items():
            start = stem_end - length
            if start not in run.words or run.is_one_word(start, end) or (length > 2 and run.text[start] in AREAS):
                continue
            stem = run.text[start:stem_end]
            name = self.known(stem)
            margin = run.cost(start, end) - _PLACE_COST - length_cost - self._lexicon.place.cost(stem)
            if start == 0 or run.text[start - 1] in _BEFORE_PLACES:
                margin += _CUE
            if kind in STREETS and _STREET_WORD.fullmatch(stem):
                name, margin = self._pinyin.spell(stem), max(margin, CERTAIN + length + len(direction))
            elif name and run.is_one_word(start, stem_end) and " " not in name:
                # 南京路 is a street's name, but 南京酒店 may be any hotel there.
                sure = direction or kind in AREAS or kind == "路"
                margin = max(margin, CERTAIN + length + len(direction)) if sure else POSSIBLE
            elif kind in _SITES and run.is_edge(stem_end):
                margin -= run.cost(stem_end, end) - _SITE_COST  # a rare word here is no sign of a name
            if margin >= POSSIBLE and self._pinyin.can_read(stem):
                name = name or self._pinyin.spell(stem)
                english = " ".join(filter(None, (name, direction, _KINDS[kind])))
                variants = (f"{direction} {name} {_KINDS[kind]}",) if direction else (name,) if kind in AREAS else ()
                if kind == "市":
                    english, variants = name, (english,)
                yield Candidate(start, end, Slot.PLACE, english, margin, variants)

    def _firms(self, run: Run, firm: re.Match[str]) -> Iterator[Candidate]:
        """杭州瑞禾科技有限公司: perhaps a place, then the firm's own name, its trades and its legal form."""
        description = [_TRADES[trade] for trade in _TRADE.findall(firm[1])] + [_FIRMS[firm[2]]]
        registered = firm[2].startswith(("有限", "股份"))
        for length, length_cost in _STEM_LENGTH_COSTS.items():
            start = firm.start() - length
            brand = run.text[start : firm.start()]
            if start not in run.words or run.is_one_word(start, firm.end()) or not self._pinyin.can_read(brand):
                continue
            if run.is_one_word(start, firm.start()) and not registered:
                continue
            if _WHICH_FIRM.fullmatch(brand):
                continue
            letters = sum(min(self._lexicon.given.cost(each), self._lexicon.place.cost(each)) for each in brand)
            margin = run.cost(start, firm.start()) - _FIRM_COST - length_cost - letters
            listed = self._lexicon.get(brand)
            names = [listed.english if listed and run.is_one_word(start, firm.start()) else self._pinyin.spell(brand)]
            if registered:
                margin += 2 * CERTAIN
                if run.is_one_word(start, firm.start()) and not run.is_well_known(start, firm.start()):
                    margin = max(margin, CERTAIN)  # 蓝鲸 before a legal form is no whale
                for before in range(max(0, start - 4), start - 1):
                    if before in run.words and (city := self.known(run.text[before:start])):
                        start, margin = before, margin + 2 * CERTAIN
                        names.insert(0, city)
                        break
            english = " ".join(names + description)
            yield Candidate(start, firm.end(), Slot.PLACE, english, margin, (english.replace("Co., Ltd.", "Co. Ltd"),))
