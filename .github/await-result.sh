#!/usr/bin/env bash
# Runs a command that prints a game's log. It passes once that holds $RESULT, and no error.
set -euo pipefail
log=$(mktemp)
"$@" >"$log" 2>&1 &
game=$!
for _ in $(seq 600); do
  if grep -q 'result: ' "$log" || ! kill -0 "$game" 2>/dev/null; then break; fi
  sleep 1
done
kill "$game" 2>/dev/null || true
cat "$log"
grep -qF "${RESULT:?}" "$log" && ! grep -qE 'ERROR:|panic' "$log"
