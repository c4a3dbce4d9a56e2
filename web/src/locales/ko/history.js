export default {
  "history.intro": "이 방의 모든 판이 취소된 판까지 여기에 남아요. 어느 판도 지울 수 없어요.",
  "history.expires":
    "이 링크들은 {day}까지 열려요. 방을 다시 쓰면 기한이 늘어나요. 그 뒤에도 검증하려면 JSON 파일을 받아 두세요.",
  "history.empty": "아직 진행한 판이 없어요.",
  "history.running": "진행 중",
  "history.seed_replaced": "취소됨: 서버 복구",
  "history.players": "{count}명",
  "history.winner": "1등: {name}",
  "history.open": "결과와 검증",
  "history.watch": "보러 가기",
  "history.copy_link": "링크 복사",
  "history.older": "이전 판 더 보기",
};
