export default {
  "history.intro": "この部屋のすべての回が、中止した回も含めて残ります。1回だけ消すことはできません。",
  "history.expires":
    "リンクは{day}まで有効です。部屋をまた使うと延長されます。その後も検証するには JSON ファイルを保存してください。",
  "history.empty": "まだ1回も行われていません。",
  "history.running": "進行中",
  "history.seed_replaced": "中止：サーバーの復元",
  "history.players": "{count}人",
  "history.winner": "1位：{name}",
  "history.open": "結果と検証",
  "history.watch": "見に行く",
  "history.copy_link": "リンクをコピー",
  "history.older": "前の回をもっと見る",
};
