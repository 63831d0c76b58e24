"""The Penn Chinese Treebank's tags and phrase labels. A pack's models know them by their place in these lists."""

# The phrase that a word of each tag heads. Words of the other tags mark a phrase, or stand bare.
_HEADS = {
    "NP": "NN NR NT PN FW",
    "VP": "VV VA VC VE",
    "QP": "CD OD M",
    "ADVP": "AD",
    "ADJP": "JJ",
    "DP": "DT",
}
_OTHER_TAGS = "P CS LC DEG DEC DEV DER SP AS MSP BA LB SB CC ETC IJ PU X"

PHRASE_OF_TAG = {tag: label for label, tags in _HEADS.items() for tag in tags.split()}
TAGS = (*PHRASE_OF_TAG, *_OTHER_TAGS.split())
PHRASE_LABELS = (*_HEADS, "IP", "CP", "PP", "LCP", "DNP", "DVP", "FRAG")
NULL = "NULL"  # stands for a context node that is not there
LABELS = (NULL, *PHRASE_LABELS, *TAGS)

TAG_IDS = {tag: number for number, tag in enumerate(TAGS)}
LABEL_IDS = {label: number for number, label in enumerate(LABELS)}
