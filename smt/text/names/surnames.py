"""Chinese surnames, roughly from the commonest down, and the characters that parents like for given names."""

import math

_BY_FREQUENCY = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆"
    "范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严莫孔常汤赖萧傅阎向康易乔文施洪辛柯庄"
    "温季俞章鲁葛伍申尤毕聂焦邢路岳齐梅涂柳祝纪耿牛詹关苗凌盛欧甘裴阮颜倪兰殷翟安芦童靳霍包曲单舒宁柴蒲华解管卫喻房滕晏"
    "蓝祁姬穆卓屈鲍饶冉牟艾简车项连游古吉景党宫费卜冷席米柏宗瞿桂佟应臧闵苟邬边卞仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池"
    "查麻苑迟邝封谈匡鞠惠荆乐冀郁胥南班储栗燕楚鄢劳谌奚皮粟冼蔺楼满闻厉伊仝区郜海阚花权强帅屠朴盖练廉禹井祖漆巴丰卿狄计"
    "索宣晋芮扈晁阙浦戈伏鹿薄邸雍辜羊乌裘亓修邰赫杭况宿印逯隆茹诸慕嵇湛勾茅揭尚岑樊谷褚娄窦戚缪骆司容尉"
)
_COMPOUND = (
    "欧阳 Ouyang 司马 Sima 上官 Shangguan 诸葛 Zhuge 司徒 Situ 皇甫 Huangfu 夏侯 Xiahou 慕容 Murong 令狐 Linghu "
    "尉迟 Yuchi 公孙 Gongsun 长孙 Zhangsun 宇文 Yuwen 端木 Duanmu 南宫 Nangong 轩辕 Xuanyuan 呼延 Huyan 独孤 Dugu "
    "万俟 Moqi 澹台 Tantai 申屠 Shentu 闻人 Wenren 钟离 Zhongli 司空 Sikong 淳于 Chunyu 濮阳 Puyang"
)
_OTHER_READINGS = (
    "单 Shan 曾 Zeng 仇 Qiu 解 Xie 区 Ou 查 Zha 朴 Piao 乐 Yue 覃 Qin 翟 Zhai 缪 Miao 盖 Ge 尉 Wei 卜 Bu 柏 Bai "
    "薄 Bo 宿 Su 瞿 Qu 谌 Chen 阚 Kan 沈 Shen 任 Ren 车 Che 牟 Mou 强 Qiang 莫 Mo 石 Shi 贾 Jia 吕 Lü"
)


def _pairs(table: str) -> dict[str, str]:
    return dict(zip(table.split()[::2], table.split()[1::2], strict=True))


COMPOUND_SURNAMES = _pairs(_COMPOUND)
SURNAME_READINGS = _pairs(_OTHER_READINGS) | COMPOUND_SURNAMES
# Negative log probabilities. The shares fall off a little faster than Zipf's law: 王 has 7%, the hundredth 0.15%.
SURNAME_COSTS = {
    surname: 1.6 * math.log(rank + 10) - 1.0 for rank, surname in enumerate(_BY_FREQUENCY)
} | dict.fromkeys(COMPOUND_SURNAMES, 7.0)
# These are hardly ever a word on their own.
ONLY_SURNAMES = frozenset(
    "王李刘陈杨赵吴徐孙朱郭郑邓冯曹彭肖董潘袁蔡蒋魏吕卢姚沈崔谭汪廖贾邹孟邱侯尹薛闫郝龚邵覃萧傅阎俞聂邢耿詹裴阮倪翟靳滕"
    "晏祁佟臧闵邬卞栾佘邝鄢奚冼蔺郜阚芮晁邰嵇岑樊褚娄窦缪"
)
MOSTLY_SURNAMES = frozenset("张林胡罗梁宋唐韩杜苏秦丁陆韦夏何谢许江雷")
# These are often a word in front of a title too: 向老师 is mostly "to the teacher".
GRAMMATICAL_SURNAMES = frozenset("于席向任连应管包解查付常万文易安边满谈帅强练修计况商房班党区车游简权海花南祝")
# These are often a measure word: 一张红桌子.
MEASURE_SURNAMES = frozenset("张周段项章包封班车曲任季叶方丛池桂")

FAVOURITE_GIVEN = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀英霞平刚华文玉建红玲志国小晓海春梅云辉鹏飞斌宇浩凯俊峰婷雪琳慧颖佳欣雨子"
    "林兰萍燕丹莉波宁龙亮东成永德美思嘉怡涵轩梓晨"
)
USUAL_GIVEN = (
    "桂凤珍荣琴芬香淑惠珠翠雅芝娥彩菊洁爱素莲真环妹月莺媛瑞凡琼勤贞娣叶璧璐娅琦晶妍茜秋珊莎锦黛青倩姣婉娴瑾露瑶婵雁蓓"
    "仪荷蓉眉君蕊薇菁梦岚苑婕馨瑗琰韵融园艺咏卿聪澜纯毓悦昭冰爽琬茗羽希飘育滢馥筠柔竹霭凝欢霄枫芸菲寒伊亚宜可姬舒影荔"
    "毅保力健世广义兴良山仁贵福生元全胜学祥才发武新利清彬富顺信昌康星光天达安岩中茂进坚彪博诚先敬震振壮群豪心邦承乐绍功"
    "松善厚庆民友裕河哲江政谦亨奇固之轮翰朗伯宏言若鸣朋梁栋维启克伦翔旭泽辰士家致树炎时泰盛雄琛钧冠策腾楠榕风航弘远桐"
    "鑫昊睿皓然彤萱诗语紫妤琪一依晴熙铭奕宸沐恒锐帆阳兵勋坤旺金银宝长正立卫向忠孝礼智大少耀继传宗贤景洪鸿锋钢铁川南"
    "莹蕾虹萌璇曦瑜茹芹菡钰珂晗昕煜烨炜晖霖森柏楷骏驰逸凌越扬威猛迪畅贝妮甜恩如笑灵巧亦雯淼苗杨瑛瑄芷萧捷靖宪培彦权"
    "花多自来育朝科书艳梓淳润沛源滨冬秋夏昆京宾贺禹尧舜臣宜佩琬姗婧媚嫣妙乔荷杏桃菱彪虎豹麟鲲鹤骁铮"
)
