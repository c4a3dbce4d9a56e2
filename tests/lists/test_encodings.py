from itertools import product

import pytest

from sadari.lists.reader import read_list
from sadari.lists.reading import Choices
from tests.support.refusals import refused

PEOPLE = {
    "cp949": "김민수 이서연 박지훈 최유진 정하늘 강도윤 윤슬기 황보람 남궁현 곽두팔 엄지척 탁재훈",
    "cp932": "佐藤花子 鈴木一郎 髙橋美咲 田中翔太 さくら ケンタ 渡辺結衣 山﨑大輝 伊藤蓮 斎藤葵 森 小林愛",
    "cp1252": "José Zoë Søren François Müller Åse O’Neil Ñuño Émile Björn Inês Çelik",
    "gbk": "李明 陈红 刘芳 王小虎 张伟 赵雷 欧阳娜 黄磊 马超 何洁 高飞 郭靖",
    "big5": "陳怡君 林志豪 黃淑芬 張家瑋 李宗翰 王雅婷 吳俊傑 劉美玲 蔡依珊 楊承恩 許文 鄭凱",
}
HOME = {"cp949": "ko", "cp932": "ja", "cp1252": "en"}


@pytest.mark.parametrize(("encoding", "lang"), list(product(PEOPLE, ["ko", "en", "ja"])))
def test_an_old_encoding_is_read_right_or_asked_about(encoding, lang):
    people = PEOPLE[encoding].split()
    for size in 2, 3, 12:
        for start in range(0, len(people), size):
            names = people[start : start + size]
            data = "\r\n".join(names).encode(encoding)
            reading = read_list(data, Choices(lang=lang))
            assert reading.entries == names or not reading.sure
            if HOME.get(encoding) == lang:
                assert (reading.entries, reading.sure) == (names, True)
            offered = [read_list(data, Choices(lang=lang, **each.query)) for each in reading.readings]
            assert (names, True) in [(each.entries, each.sure) for each in offered]


@pytest.mark.parametrize("text", ["A팀,Sam", "꽝,Yes", "ㅋㅋ,Sam", "라떼,뽀뽀", "끝,100"])
def test_a_few_korean_characters_are_enough(text):
    reading = read_list(text.encode("cp949"), Choices())
    assert (reading.entries, reading.sure) == (text.split(","), True)


def test_rare_hangul_is_not_taken_for_western_letters():
    assert read_list("똠방,A팀".encode("cp949"), Choices()).entries == ["똠방", "A팀"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_known_whatever_encoding_is_named(encoding):
    reading = read_list("번호\t이름\r\n1\t가온\r\n2\tZoë".encode(encoding), Choices(encoding="gbk"))
    assert (reading.entries, reading.sure) == (["가온", "Zoë"], True)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["Nora\nOmar", "가온\n누리", "똠방\n뷁", "山田\n中村", "Ева\nЯн", "มานี\nปิติ"])
def test_a_few_names_in_utf_16_need_no_mark(text, encoding):
    reading = read_list(text.encode(encoding), Choices())
    assert (reading.entries, reading.sure) == (text.split(), True)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Nora\0\nOmar", "utf-8"),
        ("Nora\0\nOmar\nPia\n", "utf-8"),
        ("Nora\0,Omar", "utf-8"),
        ("Ann\n\0Omar", "utf-8"),
        ("가온\0\n누리", "utf-8"),
        ("가온\0\n누리", "cp949"),
    ],
)
def test_a_nul_beside_a_separator_does_not_make_utf_16(text, encoding):
    reading = read_list(text.encode(encoding), Choices(lang="ko"))
    assert (reading.entries, reading.encoding) == (text.replace(",", " ").split(), encoding)


@pytest.mark.parametrize("data", ["小石\n小叶".encode("gbk"), "Zo\ufffd\nSam".encode()])
def test_utf_8_that_looks_like_an_accident_is_not_sure(data):
    assert read_list(data, Choices()).doubts == ["encoding"]


@pytest.mark.parametrize("named", ["punycode", "cp9999", "utf-8", "../x"])
def test_an_encoding_that_does_not_fit_is_refused(named):
    with refused("bad_message", reason="encoding"):
        read_list("가온\n누리".encode("cp949"), Choices(encoding=named))
