#!/bin/sh
# GNU parallel plays a match in shards, which must merge to the whole match: parallel.sh BINARY
set -eu

binary=$(realpath "${1:?usage: parallel.sh BINARY}")
if ! parallel --version 2>/dev/null | grep -q GNU; then
    apt-get install -y -qq parallel >/dev/null || {
        apt-get update -qq && apt-get install -y -qq parallel >/dev/null
    }
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export PARALLEL_HOME="$folder" DAMIER_HOME="$folder"

set -- "$binary" match --engine 'name=deep depth=4' --engine 'name=shallow depth=2' \
    --each option.Hash=1 --games 30
"$@" >whole.txt
parallel --will-cite --quote --jobs 2 --halt now,fail=1 \
    "$@" --shard '{}/4' --out 'shard-{}.jsonl' ::: 1 2 3 4 >/dev/null
"$binary" merge shard-*.jsonl >merged.txt

# The table at the top has thinking times, which differ from run to run.
sed '1,/^$/d' whole.txt >expected.txt
sed '1,/^$/d' merged.txt | diff expected.txt -
grep '^games 30 ' merged.txt

if "$binary" merge shard-[124].jsonl 2>refusal.txt; then
    echo "a missing shard went unnoticed" >&2
    exit 1
fi
grep -q 'shard 3/4 is missing' refusal.txt
