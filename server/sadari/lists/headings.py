"""The words that head a column, title a list or close it, in Korean, English, Japanese and Chinese."""

from typing import Literal

import regex

from sadari.lists.reading import Kind
from sadari.rules.names import name_key

Role = Literal["name", "first", "last", "alias", "result", "task", "count", "private", "number", "other"]
LIST_ROLES = ("name", "first", "last", "result")

_PERSON_EN = (
    "(?:student|pupil|player|participant|member|attendee|employee|guest|entrant|learner|child|candidate)"
)
_WHOSE = rf"(?:{_PERSON_EN}s?)?(?:legal)?"
_PERSON_CJK = (
    "(?:학생|참가자|참여자|참석자|신청자|응답자|응모자|대상자|수강생|회원|직원|사원|팀원|조원|선수|멤버"
    r"|원아|아동"
    "|生徒|児童|学生|學生|参加者|參加者|出席者|社員|会員|選手|メンバー|员工|員工|成员|成員|人员|参与者|学员)"
)
# The first role that matches wins, so `guardian name` is not the name and `phone number` not a number.
_ROLES: dict[Role, str] = {
    "private": r".{0,12}(?:e?mail(?:address)?|phone(?:number|no)?|mobile(?:number|no)?|이메일|메일주소"
    r"|연락처|전화"
    r"|전화번호|휴대폰|휴대폰번호|핸드폰|핸드폰번호|주민번호|주민등록번호|電話|電話番号|携帯|携帯番号"
    r"|連絡先|メール"
    r"|メールアドレス|电话|电话号码|手机|手机号|手机号码|手機|邮箱|郵箱|邮件|联系方式|身份证号)\d?"
    r"|tel|cell|contact(?:number|no)?|hp|메일|telefon",
    "first": rf"{_WHOSE}(?:first|given|fore|f)names?|first|vorname|prénom|名|めい",
    "last": rf"{_WHOSE}(?:last|family|sur|l)names?|lastinitial|last|nachname|apellidos?"
    r"|성|성씨|姓|氏|苗字|姓氏",
    "name": rf"(?:{_PERSON_EN}s?|full|your|display|legal|staff|person)?(?:full)?names?|{_PERSON_EN}s?|people"
    rf"|(?:{_PERSON_CJK}|한글)?(?:이름|성명|성함|명단|氏名|お?名前|姓名|名字|名单|名單)"
    rf"|{_PERSON_CJK}[명名]?|なまえ"
    r"|whatsyourname|whatisyourname|(?:이름|성함|성명)[을이].{0,12}(?:요|까)|nom|nombre|nome|naam|nama"
    r"|họvàtên",
    "alias": r"nicknames?|usernames?|handle|person|who|staff|team(?:name)?|preferredname|englishname"
    r"|volunteers?|교사명|담당자명?|발표자|봉사자|닉네임|별명|팀|팀명|영문명|영문이름|영어이름"
    r"|ニックネーム|チーム名?|昵称|暱稱|英文名",
    "result": r"(?:result|prize|outcome)(?:s|name)?|결과|(?:상품|경품)명?|結果|景品名?|賞品名?|结果|奖品"
    r"|獎品",
    "task": r"(?:reward|task|chore|role|job|item|gift|penalty|menu)s?|duty|duties|amount|벌칙|역할|당번"
    r"|메뉴|항목|선물"
    r"|금액|품목|청소구역|구역|役割|当番|係|金額|項目|品名|任务|金额|礼品|奖项",
    "count": r"count|qty|quantity|howmany|수량|개수|갯수|인원수?|数量|個数|人数|本数|數量|人數|名额",
    "number": rf"#|№|no|nr|num|number|index|seq|(?:{_PERSON_EN}|roll|user|seat)?(?:id|no|number)"
    rf"|.{{0,3}}번호|순번|연번"
    r"|순|번|학번|사번|.{0,3}番号|番|序号|序號|编号|編號|学号|學號|座號|工号",
    "other": r"(?:parent|guardian|teacher|mother|father|school|class|company|middle|file|group"
    r"|course)s?(?:name)?"
    r"|grade|year|section|gender|sex|age|dob|birthday|birthdate|dateofbirth|date|time|timestamp|address|city"
    r"|department|dept|title|position|status|notes?|remarks?|comments?|score|rank|place|attendance|price"
    r"|(?:보호자|학부모|담임|교사|부|모)(?:성명|이름|명)?|학년|반|학급|학과|학교|성별|나이|생년월일|생일"
    r"|주소|부서명?|소속"
    r"|직급|직위|직책|비고|메모|점수|등수|순위|조|모둠|날짜|일시|타임스탬프|출석|가격|保護者(?:氏名|名)?"
    r"|担任|ふりがな|フリガナ"
    r"|よみがな|よみ|読み|カナ|かな|学年|組|クラス|性別|年齢|生年月日|住所|部署|所属|役職|備考|順位"
    r"|タイムスタンプ|班级|班級"
    r"|年级|年級|性别|年龄|出生日期|生日|地址|部门|部門|职位|备注|備註|名次|等级|拼音|家长(?:姓名)?",
}
_HEADING = regex.compile("|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items()))
_ASIDE = regex.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_FILLER = regex.compile(r"[\s_.:*'’?\-]+")
_READING_AID = regex.compile(
    "ふりがな|フリガナ|かな|カナ|よみ|ローマ字|영문|한자|보호자|english|parent|guardian|拼音"
)
_TITLE = regex.compile(
    r"(?i)명단|명렬|명부|목록|출석부|현황|학년도|\d ?학년 ?\d+ ?반|名簿|一覧|リスト|\d年 ?\w組|名单|名單"
    r"|名册|名冊"
    r"|\b(?:roster|sign[- ]?ups?|attendance|exported|generated)\b"
    r"|\b(?:class|guest|team|prize|name|student) list\b"
    r"|^list of |^#+ |[:：]$|^\[.+\]$|^【.+】$|^<.+ .+>$"
)
_TITLE_OF_RESULTS = regex.compile(
    r"(?i)(?:목록|리스트|一覧|リスト|清单|\b(?:prize|chore|task) list"
    r"|[:：])$|^#+ "
)
_CLEAR = regex.compile(
    r"name|mail|phone|player|participant|member|student|pupil|attendee|employee|result|prize|outcome|s$|명$"
    r"|이름|성함|명단|[가여석청답모상]자|학생|닉네임|연락처|번호|메일|결과|[상경]품|名|加者|生徒|メ"
    r"|ネーム|[結结]果|品|称"
)
_FOOTER = regex.compile(
    r"(?i)(?:(?:grand |sub)?totals?|sum|count|합 ?계|총 ?계|소 ?계|총 ?원|총 ?인원|인원|재적|合 ?計"
    r"|合 ?计|小計|总计|總計"
    r"|共计|共計|(?:총|계|計|共|이상|以上|남자?|男子?)(?= ?[:：]? ?\d+ ?[명名人,/여女 ]))"
    r"(?: (?:students|people|players|rows))?(?: ?[:：(=]? ?\p{Sc}?\d.*|[:：])?"
    r"|총|이상|以上|끝\.?|\d+ (?:students|people|players|rows|participants|members)|\(\d+ rows?\)|※.+"
    r"|page \d+.*|- ?\d+ ?-"
    r"|(?:담임|담임 ?교사|작성자|작성일|출력일시?|担任|作成日|teacher|printed|source|notes?) ?[:：].*"
    r"|(?:printed|generated|exported) (?:on|by|at|from) .+|end of (?:report|list|file)"
)
_GROUP = regex.compile(
    r"(?i)\w{1,2} ?(?:조|반|팀|모둠|班|組|组)(?<=[\dA-Z] ?..?)"
    r"|(?:group|team|table) \w\w?"
)
_GENDER = regex.compile(r"(?i)[남여](?:자|학생)?|[男女][子性生]?|boys|girls|(?:wo)?men|(?:fe)?males?")
_CLASS = regex.compile(
    r"(?i)\d\d? ?[-–－] ?\w\w?|\d\d?[A-Z]|(?:..+|\d)(?:반|팀|학년|학급|組|ぐみ|班|クラス)"
    r"|homeroom|(?:my |our )?class"
)
_PRIZE = regex.compile(r"(?i)prize|[상경]품|[景賞奖獎]品")
GONE = r"전출|전학|자퇴|휴학|퇴사|転出|転校|退学|休学|转出|withdrawn|transferred|dropped|inactive"
_REMARK = regex.compile(rf"(?i)[(（]?(?:{GONE})\b.*|담임|担任|teacher")
_CLOSING_REMARK = regex.compile(rf"(?i).+[(（](?:{GONE})[)）]")


def role_of(cell: str) -> Role | None:
    """What a column holds, if this cell is a heading that is known."""
    if not cell or len(cell) > 60:
        return None
    key = name_key(cell)
    bare = _FILLER.sub("", _ASIDE.sub("", key))
    # A heading in two languages, such as `이름 / Name`, means what its first half means.
    found = _HEADING.fullmatch(bare) or ("/" in bare and _HEADING.fullmatch(bare.partition("/")[0]))
    role = next((role for role in _ROLES if found[role]), None) if found else None
    return "other" if role in ("name", "first", "last") and _READING_AID.search(key) else role


def is_row_of_headings(cells: list[str]) -> bool:
    return len(cells) > 1 and all(map(role_of, cells)) and any(role_of(cell) in LIST_ROLES for cell in cells)


def is_group_name(cell: str) -> bool:
    """`2조` or `Team B`."""
    return bool(_GROUP.fullmatch(cell))


def is_group_heading(cell: str) -> bool:
    """`Boys` or `1반`, which heads a column of names beside others of its kind."""
    return is_group_name(cell) or bool(_GENDER.fullmatch(cell))


def is_class_name(cell: str) -> bool:
    """`3-2`, `우리반` or `ひまわり組`."""
    return bool(_CLASS.fullmatch(cell))


def is_prize(cell: str) -> bool:
    """A word that heads a column of prizes, and is also what the winner draws."""
    return bool(_PRIZE.fullmatch(cell))


def is_clear_heading(cell: str) -> bool:
    """Whether a known heading is one that nobody would enter, as they might `Guest` or `Team`."""
    return bool(_CLEAR.search(name_key(cell)))


def is_title(cell: str, kind: Kind = "names") -> bool:
    """A result may well be `Take attendance`, so a title of results has to end as one."""
    return bool((_TITLE if kind == "names" else _TITLE_OF_RESULTS).search(cell))


def is_remark(cell: str) -> bool:
    """`전출` or `Teacher`, which says that its row may not belong in the list."""
    return bool(_REMARK.fullmatch(cell) or (cell.endswith((")", "）")) and _CLOSING_REMARK.fullmatch(cell)))


def is_footer(cell: str) -> bool:
    return bool(_FOOTER.fullmatch(cell))
