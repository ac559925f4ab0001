#!/bin/sh
# For `countersign run`: bubblewrap inside a frame, whose mounts come on descriptor 3. The frame's user is root in its own
# namespace, which lets `run` mount in the sandbox later. The second layer gives the person's own ids back.
exec bwrap --die-with-parent --unshare-user --uid 0 --gid 0 --cap-add ALL --dev-bind / / --args 3 -- \
  bwrap --die-with-parent --unshare-user --uid "$(id -u)" --gid "$(id -g)" --dev-bind / / -- bwrap "$@"
