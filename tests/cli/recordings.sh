#!/usr/bin/env bash
# What the commands say of the recorded GPU runs. tests/unit/recordings.c checks the expectations.
# shellcheck source=tests/checks.sh
source "$(dirname "$0")/../checks.sh"

recording() {
  echo "$source_folder/expected/recordings/nccl-$1"
}

# expect_result CASE/VARIANT FILTER
expect_result() {
  expect_json "any(.results[]; \"\(.case)/\(.variant)\" == \"$1\" and ($2))"
}

# expect_change CASE DIRECTION
expect_change() {
  expect_json "any(.changes[]; .case == \"$1\" and .variant == \"fault\" and .direction == \"$2\")"
}

expect_status 0 nccl-repro report "$source_folder"/expected/recordings/* --require gpu,namespaces,expected --json
jq -r '.runs[] | .nccl as $nccl | [.results[] | select(.source_changed).case] | unique
       | select(length > 0) | "\($nccl) is older than the source of: \(join(", "))"' stdout
for release in 2.18.3 2.28.9 2.32.7; do
  expect_status 0 nccl-repro compare "$(recording $release)" "$(recording $release)"
done

# One case is not given the time of the whole run that it was cut from.
expect_status 0 nccl-repro report "$(recording 2.28.9)/one-rank-average-tail.tar.xz"
expect_text stdout "2 variants: 2 pass."

# The founding failures show what their reports show.
expect_status 0 nccl-repro report "$(recording 2.28.9)" --json
expect_result duplicate-gpu/fault \
  'all(.ranks[]; .code == "ncclInvalidUsage" and (.message | test("Duplicate GPU detected")))'
expect_result nccl-hang-gloo-works/fault '[.ranks[].outcome] == ["hang", "hang"]'
expect_result nccl-hang-gloo-works/gloo '[.ranks[].outcome] == ["ok", "ok"]'
expect_result invalid-ordinal-on-destroy/fault \
  '[.ranks[].code] == [null, "cudaErrorInvalidDevice", "cudaErrorInvalidDevice"]'
expect_result cross-group-deadlock/fault '.explanation == "rank 0 waits for all-reduce 2 on '\
'communicator A, which rank 1 queued behind all-reduce 2 on B; rank 0 queued that behind A"'

# A mismatch is named even where every call succeeds.
for named in collective-order-mismatch:operation count-mismatch:count dtype-mismatch:type \
  op-mismatch:reduction root-mismatch:root; do
  expect_result "${named%:*}/fault" ".explanation | test(\"first disagree at .* in the ${named#*:}:\")"
done

# Mixed releases misread each other's ports, so repeats differ. Both outcomes are expected.
for file in "$source_folder"/tests/recordings/mixed-releases-*.tar.gz; do
  expect_status 0 nccl-repro report "$file" --json
  expect_result nccl-version-mismatch/fault \
    'all(.attempts[]; .verdict == "pass") and ([.attempts[].ranks | map([.outcome, .code])] | unique | length) == 2'
done

# A wrong expectation gives `changed`.
mkdir -p wrong/lib/nccl-repro/expected
cp "$build/nccl-repro" wrong/
ln -s "$source_folder"/{cases,fixtures} wrong/lib/nccl-repro/
cp -r "$source_folder"/expected/{*.yaml,defects} wrong/lib/nccl-repro/expected/
sed -i 's/ncclInvalidUsage/ncclSystemError/' wrong/lib/nccl-repro/expected/duplicate-gpu.yaml
expect_status 1 wrong/nccl-repro report "$(recording 2.28.9)" --json
expect_json '[.results[] | select(.verdict == "changed") | "\(.case)/\(.variant)"]
             == ["duplicate-gpu/fault", "duplicate-gpu/pytorch"]'

# The lost asynchronous error comes and goes.
expect_status 1 nccl-repro compare "$(recording 2.22.3)" "$(recording 2.26.2)" --json
expect_change peer-crash worse
nccl-repro compare "$(recording 2.27.3)" "$(recording 2.28.9)" --json >stdout || true
expect_change peer-crash better

# A defect in a call that the old release lacks is told by what it does.
expect_status 1 nccl-repro compare "$(recording 2.22.3)" "$(recording 2.26.2)"
expect_text stdout "worse tuner-unloads-network: rank 0 crashes with SIGSEGV in ncclCommInitRank"
expect_text stdout "skipped in the old run: needs NCCL >=2.26.2"

# An upgrade loses no plugin that NCCL's log only spells anew, and no part that never ran before.
for upgrade in 2.19.3:2.20.5 2.26.2:2.27.5 2.27.7:2.28.9; do
  nccl-repro compare "$(recording "${upgrade%:*}")" "$(recording "${upgrade#*:}")" --json >stdout || true
  expect_json '.changes != [] and all(.changes[]; .summary | test("the plugin|leaves out") | not)'
done
nccl-repro compare "$(recording 2.27.5)" "$(recording 2.26.2)" --json >stdout || true
expect_json 'any(.changes[]; .lost_coverage and (.summary | test("leaves out ncclCommShrink")))'

# Two separate runs of one library differ in nothing that matters.
again=$source_folder/tests/recordings/nccl-2.28.9-again.tar.gz
expect_status 0 nccl-repro compare "$again" "$(recording 2.28.9)" --json
expect_json 'all(.changes[]; .direction == "not-compared")'
# That run has fewer cases, so as the newer one it has lost coverage.
expect_status 3 nccl-repro compare "$(recording 2.28.9)" "$again" --json
expect_json 'all(.changes[]; .direction != "worse" and .direction != "better")'
# The text gives them one line, and JSON names each.
absent=$(jq '[.changes[] | select(.lost_coverage and .summary == "not in the new run")] | length' stdout)
expect_status 3 nccl-repro compare "$(recording 2.28.9)" "$again"
expect_text stdout "lost $absent variants (--json names them): not in the new run"
[[ $(grep -c '^lost .*: not in the new run' stdout) == 1 ]] || fail "the absent variants are listed one by one"
