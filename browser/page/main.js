/**
 * This module starts the static site, which is the page of `serve` with another back end. The page
 * comes last, since the other imports change what it starts with.
 */

import "./backend.js";
import "./unavailable.js";
import "./code/code.js";
import "../../kakuro_smt/web/static/main.js";
