const { statSync } = require("node:fs");

const { size, mtimeMs } = statSync(process.execPath);

/** Names this very program. V8 checks only its own version, and runs another Node's bytecode wrongly or crashes. */
module.exports = `${process.version}-${size}-${Math.trunc(mtimeMs / 1000)}`;
