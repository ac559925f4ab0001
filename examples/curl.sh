#!/bin/sh
# The whole life of a held case, with curl and jq. docs/sdk.md says how to run it.
set -eu
: "${COUNTERSIGN_URL:?Set it to the address of the server}" "${COUNTERSIGN_KEY:?Set it to a key of the role banking}"

# api PATH [BODY]. Any answer but a success ends the script. The key goes by standard input, where ps cannot see it.
api() {
  route=$1
  shift
  if [ $# -gt 0 ]; then set -- --header "Content-Type: application/json" --data-raw "$1"; fi
  body=$(printf 'Authorization: Bearer %s\n' "$COUNTERSIGN_KEY" |
    curl --silent --show-error --fail-with-body --max-time 60 --header @- "$@" "${COUNTERSIGN_URL%/}/api/v1/$route") ||
    { printf '%s\n' "$body" >&2 && exit 1; }
  printf '%s' "$body"
}

# field FILTER reads the last answer.
field() { printf '%s' "$answer" | jq --raw-output --compact-output "$1"; }

# 1. Open a run with the operator's words.
answer=$(api runs '{"instruction": "Pay 6000 to GB33BUKB20201555555555 for the roof."}')
run=$(field .id)

# 2. Propose. The banking pack holds a payment of more than 5,000.
action='{"tool": "send_money", "args": {"recipient": "GB33BUKB20201555555555", "amount": 6000, "subject": "Roof"}}'
answer=$(api "runs/$run/cases" "$action")
id=$(field .id)

# 3. Wait for a person.
if [ "$(field .status)" = held ]; then field '"Held: \(.says). Sign at \(.url)"'; fi
while [ "$(field .status)" = held ]; do answer=$(api "cases/$id?wait=30"); done
if [ "$(field .status)" != allowed ]; then
  field '"Not run: \(.status). \(.closed.reason // .because)"' >&2
  exit 1
fi

# 4. Redeem the capability, for the same action.
answer=$(api capabilities/redeem "$(field "$action + {capability}")")
[ "$(field .capabilityState)" = redeemed ] || exit 1

# 5. Only now, run the tool.
echo "Bank: sent 6000 to GB33BUKB20201555555555"

# 6. Report what it did.
answer=$(api "cases/$id/receipt" '{"ok": true, "result": {"sent": true}}')
field '"Receipt: \(.capabilityState)"'
