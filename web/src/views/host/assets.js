/** The host's wordings and styles, which a guest never loads. */

import { loadStyle } from "../../lib/dom.js";
import { loadWords } from "../../lib/i18n.js";

await Promise.all([loadWords("host"), loadStyle("views/lobby/lobby.css"), loadStyle("views/host/host.css")]);
