#!/bin/sh
# For `countersign run`: Ctrl-C at the terminal must not end the sandbox's way out, since the command may go on.
exec setsid socat "$@"
