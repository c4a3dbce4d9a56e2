// Reads records from standard input, and prints what the page makes of each one's rules.

import { text } from "node:stream/consumers";
import { ruleOdds } from "../../web/src/games/ladder/rules/odds.js";

console.log(JSON.stringify(JSON.parse(await text(process.stdin)).map(ruleOdds)));
