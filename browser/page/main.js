/** The static site: the page of `serve`, with another back end. The order of the imports matters. */

import "./backend.js";
import "./missing.js";
import "./code/code.js";
import "../../kakuro_smt/web/static/main.js";
