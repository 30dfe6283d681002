#!/usr/bin/env bash
# The rules for timings, on real runs of check-speed with one library.
# shellcheck source=tests/checks.sh
source "$(dirname "$0")/../checks.sh"
command -v jq >/dev/null || skip "it needs jq"

for run in idle-{1,2,3} setting; do
  mkdir "$run"
  tar -xf "$source_folder/tests/recordings/speed-$run.tar.xz" -C "$run"
done

for old in idle-*; do
  for new in idle-*; do
    expect_status 0 nccl-repro compare "$old" "$new" --json
    expect_json '.changes == [] and .measures_judged == 47'
  done
done

expect_status 1 nccl-repro compare idle-1 setting --json
expect_json 'any(.changes[]; .direction == "worse" and .measure.name == "bandwidth/all-reduce")'

# plant RUN MEASURE NUMERATOR DENOMINATOR: scales a measure over sockets, with its quartiles.
plant() {
  find "$1" -path '*/sockets/*' -name rank0.journal | while read -r journal; do
    awk -v mark="text=$2" -v times="$3" -v over="$4" \
      '$6 == mark { by = times / over; $7 *= by; $9 *= by; $10 *= by } 1' "$journal" >planted
    mv planted "$journal"
  done
}

# A slowdown of 1.5 times, planted in one collective of another run.
for name in all-reduce all-gather reduce-scatter; do
  cp -r idle-2 $name
  plant $name bandwidth/$name 1 1.5
  expect_status 1 nccl-repro compare idle-3 $name --json
  expect_json "[.changes[].measure.name] == [\"bandwidth/$name\"]"
done

# A slowdown that a slower host would explain is still worse, and every report names the host.
mkdir timed
tar -xf "$source_folder/expected/recordings/nccl-2.28.9/check-speed.tar.xz" -C timed
for control in 1 2.2; do
  cp -r timed host-$control
  plant host-$control bandwidth/all-reduce 1 1.6
  plant host-$control call-time/cuda-copy $control 1
done
expect_status 1 nccl-repro compare timed host-1 --json
expect_json '[.changes[].details] == [[]]'
expect_status 1 nccl-repro compare timed host-2.2
expect_text stdout "the host was 2.2 times slower too, which may explain bandwidth/all-reduce"
expect_status 0 nccl-repro report timed host-2.2 --markdown table.md --html table.html
expect_text stdout "bandwidth/all-reduce: worse (as was the host) on"
expect_text table.md "**worse** (as was the host) |"
expect_text table.html "worse</b> (as was the host) "
