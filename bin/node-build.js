const { statSync } = require("node:fs");

/** Names this build of Node. V8 checks only its own version, and runs another build's bytecode wrongly or crashes. */
module.exports = `${process.version}-${statSync(process.execPath).size}`;
