"""Lists that are easy to misread: each is read right, or is asked about."""

import pytest

from sadari.lists.reader import read_list
from sadari.lists.reading import Choices

KO = ["강도현", "고은채", "김시우"]
JA = ["青木 陽菜", "石川 蓮", "上田 結衣"]
EN = ["Aaliyah Brooks", "Ben Ortiz", "Chloe Nguyen"]


def read(text, **choices):
    return read_list(text.encode(), Choices(**choices))


def lines(pattern, names):
    return "".join(pattern.format(name, at) + "\n" for at, name in enumerate(names, 1))


def offered(text, **choices):
    return [read(text, **choices, **option.query).entries for option in read(text, **choices).readings]


@pytest.mark.parametrize(
    ("pattern", "names", "doubts"),
    [
        ("{0} 010–5550–100{1}", KO, []),
        ("{0} ０９０－５５５０－１００{1}", JA, []),
        ("{0} 090ー5550ー100{1}", JA, []),
        ("{0} ｐ{1}＠ｅｘａｍｐｌｅ．ｏｒｇ", JA, []),
        ("{0} 415555010{1}", EN, ["private"]),
        ("{0} 10-5550-100{1}", KO, ["private"]),
        ("{0} 2026000{1}", KO, ["private"]),
        ("{0}(2014.03.0{1})", KO, ["private"]),
        ("{0}(2014년 3월 {1}일)", KO, ["private"]),
    ],
)
def test_a_private_number_is_taken_out_of_a_name(pattern, names, doubts):
    reading = read(lines(pattern, names))
    assert (reading.entries, reading.doubts, reading.plain) == (names, doubts, False)


@pytest.mark.parametrize("names", [["20260001", "20260002"], ["sam140301", "Nico"]])
def test_six_digits_that_stay_in_a_name_are_asked_about_on_the_page_alone(names):
    page, terminal = read("\n".join(names)), read("\n".join(names), literal=True)
    assert (page.entries, page.doubts, terminal.entries, terminal.sure) == (names, ["private"], names, True)


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize(
    ("text", "doubt", "names"),
    [
        ("Kim, Minsu\nKim, Jiho\nLee, Hana\nLee, Sora", "commas", "Minsu Kim|Jiho Kim|Hana Lee|Sora Lee"),
        ("佐藤\t陽菜\n佐藤\t蓮\n鈴木\t結衣\n鈴木\t湊", "column", "佐藤 陽菜|佐藤 蓮|鈴木 結衣|鈴木 湊"),
        ("1\t佐藤\tさくら\n2\t田中\tひなた\n3\t鈴木\tゆい", "column", "佐藤 さくら|田中 ひなた|鈴木 ゆい"),
        ("佐々木\tさくら\n長谷川\tひなた\n田中\tゆい", "column", "佐々木 さくら|長谷川 ひなた|田中 ゆい"),
        ("番号\t氏名\t\t性別\n1\t青木\t陽菜\t女\n2\t石川\t蓮\t男", "column", "青木 陽菜|石川 蓮"),
        ("Name\t\tGrade\nAmy\tBrooks\t5\nBen\tOrtiz\t5", "column", "Amy Brooks|Ben Ortiz"),
    ],
)
def test_half_a_name_is_not_dropped_unasked(text, doubt, names, literal):
    reading = read(text, literal=literal)
    assert (reading.entries, reading.doubts) == (names.split("|"), [doubt])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("번호\n이름\n" + lines("{1}\n{0}", KO), KO),
        (lines("{1}\n{0}\n남", KO), KO),
        ("명렬표\n반\n번호\n이름\n" + lines("2\n{1}\n{0}", KO), KO),
        (lines("0{1}.\n{0}", KO), KO),
        ("이름\n부서\n" + lines("{0}\n영업", KO), KO),
        (lines("{1}番 {0}", JA), JA),
        (lines("{1}번{0}", KO), KO),
        (lines("3020{1}{0}", [*KO, "박온"]), [*KO, "박온"]),
        ("青木・石川・上田・遠藤", ["青木", "石川", "上田", "遠藤"]),
        ("남\t여\n강도현\t김시우\n고은채\t", KO),
        ("Boys\tGirls\nAl\tCy\nBo\tDi", ["Al", "Bo", "Cy", "Di"]),
        ("번호\t남학생\t번호\t여학생\n1\t강도현\t21\t김시우\n2\t고은채", KO),
        ("1반\t2반\n강도현\t김시우\n고은채\t", KO),
        ("Legal Last Name\tLegal First Name\nOrtiz\tBen", ["Ben Ortiz"]),
        ("Nico\tTeam 1\nRafa\tTeam 1\nTeo\tTeam 2\nSam\tTeam 2", ["Nico", "Rafa", "Teo", "Sam"]),
        ("Nico\n7", ["Nico", "7"]),
        ("team1\nred2\nblue3", ["team1", "red2", "blue3"]),
    ],
)
def test_these_are_read_and_shown_first(text, names):
    reading = read(text)
    assert (reading.entries, reading.doubts, reading.plain) == (names, [], False)


@pytest.mark.parametrize("text", ["ジョン・スミス", "ジョン・スミス\nマリア・ガルシア", "Max\nMin\nDean"])
def test_these_stay_plain(text):
    reading = read(text)
    assert (reading.entries, reading.plain) == (text.split("\n"), True)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1조 강도현 고은채\n2조 김시우 박온", [*KO, "박온"]),
        ("1班 青木 石川\n2班 上田 遠藤", ["青木", "石川", "上田", "遠藤"]),
        ("タロウ・ハナコ・ジロウ", ["タロウ", "ハナコ", "ジロウ"]),
        ("철수/영희", ["철수", "영희"]),
        ("青木・石川\n上田・遠藤", ["青木", "石川", "上田", "遠藤"]),
    ],
)
def test_several_names_on_each_line_are_asked_about(text, names):
    assert (read(text).doubts, names in offered(text)) == (["spaces"], True)


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize(
    ("text", "names", "odd"),
    [
        ("3-2\n" + lines("{0}", KO), KO, [0]),
        ("우리반\n" + lines("{0}", KO), KO, [0]),
        ("ひまわり組\n" + lines("{0}", JA), JA, [0]),
        ("이름\t국어\n" + lines("{0}\t8", [*KO, "평균", "최고점"]), KO, [4, 5]),
        ("氏名\t国語\n" + lines("{0}\t8", [*JA, "平均"]), JA, [4]),
        ("Student\tQuiz\n" + lines("{0}\t8", ["Points Possible", *EN, "Class Average"]), EN, [1, 5]),
        ("번호\t성명\n" + lines("{1}\t{0}", ["결번", "(전출)", *KO, "#N/A", "#REF!"]), KO, [1, 2, 6, 7]),
        ("번호\t성명\t번호\t성명\n1\t강도현\t3\t결번\n2\t고은채\t4\t김시우", KO, [1]),
        ("Scholar\tAdvisor\n" + lines("{0}\tMr. Hale", EN), EN, [0]),
        ("이름\t점수\n강도현\t1\n이상\t2\n김시우\t3", ["강도현", "이상", "김시우"], [2]),
        ("성명\t비고\n강도현\t\n고은채\t전출\n김시우\t", KO, [2]),
    ],
)
def test_a_row_that_may_be_nobody_is_odd(text, names, odd, literal):
    reading = read(text, literal=literal)
    assert (reading.entries, reading.doubts) == (names, ["odd_rows"])
    assert [at for at, row in enumerate(reading.rows) if row.odd] == odd
    kept, dropped = (read(text, literal=literal, odd_rows=choice) for choice in ("keep", "drop"))
    assert (kept.sure, dropped.sure, len(kept.entries) - len(dropped.entries)) == (True, True, len(odd))


def test_a_bare_number_among_words_is_odd_on_the_page_alone():
    text = "Nico\n7\nRafa"
    assert (read(text).doubts, read(text, literal=True).sure) == (["odd_rows"], True)


def test_an_error_in_another_column_is_no_reason_to_ask():
    reading = read("이름\t점수\n" + lines("{0}\t#N/A", KO))
    assert (reading.entries, reading.sure) == (KO, True)


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize(
    "results",
    [
        ["1번 문제", "2번 문제", "3번 발표"],
        ["1번 자리", "2번 자리", "3번 자리", "4번 창가"],
        ["Prize", "Nothing", "Nothing"],
        ["상품", "꽝", "꽝"],
    ],
)
def test_results_that_look_marked_or_headed_stay_whole(results, literal):
    for separator in "\n", ", ", ",":
        reading = read(separator.join(results), kind="results", literal=literal)
        assert (reading.entries, reading.plain) == (results, True)


@pytest.mark.parametrize(
    ("text", "literal", "results"),
    [
        ("1. Coffee\n2. Cake", True, ["1. Coffee", "2. Cake"]),
        ("qty\n3\n1.5\n2", True, ["3", "1.5", "2"]),
        ("쓸기2명\n칠판1명", False, ["쓸기", "쓸기", "칠판"]),
        ("ほうき２人\n黒板１人", False, ["ほうき", "ほうき", "黒板"]),
    ],
)
def test_results(text, literal, results):
    reading = read(text, kind="results", literal=literal)
    assert (reading.entries, reading.sure) == (results, True)


@pytest.mark.parametrize(
    ("text", "doubt", "results"),
    [
        ("Photo 4 x 6\nMug", "counts", ["Photo 4 x 6", "Mug"]),
        ("꽝 2개, 당첨 1개", "counts", ["꽝", "꽝", "당첨"]),
        ("Sweep: 2\nMop: 1", "counts", ["Sweep", "Sweep", "Mop"]),
        ("Job\tStudents\nSweep\t2\nMop\t1", "counts", ["Sweep", "Sweep", "Mop"]),
        ("상품\n커피\n꽝\n꽝", "odd_rows", ["상품", "커피", "꽝", "꽝"]),
    ],
)
def test_results_that_are_asked_about(text, doubt, results):
    assert (read(text, kind="results").doubts, results in offered(text, kind="results")) == ([doubt], True)


def test_a_headed_roster_offers_its_columns_and_no_reading_twice():
    text = "학년\t반\t번호\t성명\t성별\t생년월일\t비고\n" + lines(
        "3\t3\t{1}\t{0}\t남\t2014-03-0{1}\t반장", KO
    )
    assert {option.kind for option in read(text).readings} == {"column", "with_heading"}
    assert len(set(map(tuple, offered(text)))) == len(offered(text))


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize("kind", ["names", "results"])
@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("\x1b[31m", "\x1b[0m"),
        ("\x1b[01;34m", "\x1b[m"),
        ("\x1b[01;31m\x1b[K", "\x1b[m\x1b[K"),
        ("\x1b[38:5:208m", "\x1b(B\x1b[m"),
    ],
)
@pytest.mark.parametrize("text", ["<Nora>\n<Omar>", "<가온>, 누리", "<Name>\tAge\n<Nora>\t3\nOmar\t4"])
def test_a_terminals_colours_change_nothing(text, start, end, kind, literal):
    coloured, clean = text.replace("<", start).replace(">", end), text.replace("<", "").replace(">", "")
    assert read(coloured, kind=kind, literal=literal) == read(clean, kind=kind, literal=literal)
