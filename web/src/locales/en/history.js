export default {
  "history.intro": "Every round of this room is here, cancelled ones too. None can be taken out.",
  "history.expires":
    "These links work until {day}, or longer if the room is used again. Keep a round's JSON file to check it after that.",
  "history.empty": "No round has been played here yet.",
  "history.running": "Running",
  "history.seed_replaced": "Cancelled: the server was restored",
  "history.players": { one: "{count} player", other: "{count} players" },
  "history.winner": "First across: {name}",
  "history.open": "Results and check",
  "history.watch": "Watch",
  "history.copy_link": "Copy link",
  "history.older": "Show older rounds",
};
