// The entry of engine.js, the large script that is loaded after the page is drawn.

import * as interpreter from "./interpreter.js";

globalThis.pyrulesEngine = interpreter;
