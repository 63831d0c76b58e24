"""Words that have more than one spelling, and the one that the grammar learns."""

from smt.text.patterns import regex

# Chinese words that are written with Latin letters. They are translated, not copied.
MIXED_WORDS = {
    "T恤": "T-shirt",
    "卡拉OK": "karaoke",
    "K歌": "karaoke",
    "X光": "X-ray",
    "X射线": "X-ray",
    "B超": "ultrasound",
    "U盘": "USB drive",
    "AA制": "split the bill",
}
MIXED_WORD = "(?<![A-Za-z0-9])(?i:T恤|K歌(?![曲手星])|X光|X射[线線]|B超(?![过過市级級])|U[盘盤]|AA制)|卡拉(?i:OK)"

# Taiwan's and Hong Kong's words, after normalising. Those that mean something else on the mainland (土豆, 窝心,
# 机车, 影片) are not here.
_REGIONAL = """
计程车 出租车  的士 出租车  捷运 地铁  脚踏车 自行车  公车 公交车  观光客 游客
滑鼠 鼠标  软体 软件  硬体 硬件  网路 网络  网际网路 互联网  程式 程序  应用程式 应用程序  作业系统 操作系统
伺服器 服务器  资料库 数据库  资料夹 文件夹  记忆体 内存  硬碟 硬盘  光碟 光盘  随身碟 U盘  印表机 打印机  列印 打印
影印 复印  影印机 复印机  萤幕 屏幕  荧幕 屏幕  笔电 笔记本电脑  笔记型电脑 笔记本电脑  行动电话 手机  行动电源 充电宝
智慧型手机 智能手机  人工智慧 人工智能  简讯 短信  部落格 博客  视讯 视频  解析度 分辨率  晶片 芯片
雷射 激光  原子笔 圆珠笔  提款机 取款机  自动提款机 自动取款机  冷气机 空调  洗发精 洗发水  沐浴乳 沐浴露  吸尘机 吸尘器
凤梨 菠萝  奇异果 猕猴桃  酪梨 牛油果  芭乐 番石榴  鲑鱼 三文鱼  鲔鱼 金枪鱼  优格 酸奶  优酪乳 酸奶  起司 奶酪
起士 奶酪  洋芋片 薯片  速食 快餐  速食面 方便面  高丽菜 卷心菜  蕃茄 番茄  朱古力 巧克力  三文治 三明治
幼稚园 幼儿园  国小 小学  太空人 宇航员  太空梭 航天飞机  飞弹 导弹  撞球 台球  桌球 乒乓球  耶诞节 圣诞节
纽西兰 新西兰  义大利 意大利  寮国 老挝  杜拜 迪拜  北韩 朝鲜  南韩 韩国
身分 身份  身分证 身份证  计画 计划  帐号 账号  帐户 账户  帐单 账单  结帐 结账
"""
MAINLAND_WORDS = dict(zip(_REGIONAL.split()[::2], _REGIONAL.split()[1::2], strict=True))

# Where the dictionary's longer word would hide a negation: 我要|不辣的 has no 要不, "or else".
# A notice's opening is kept apart because the corpus has that often, and each whole notice hardly ever.
WORD_BREAK = regex("(?<=要)(?=不[^然是就要了得我你他她咱][^个点些别]{0,3}的(?!吧))|(?<=请勿|谢绝)")
