require("cells")
require("crowd")
