#!/usr/bin/env bash
# What a release wrote opens in every later one. Never replace a released file in tests/formats/.
# shellcheck source=tests/checks.sh
source "$(dirname "$0")/../checks.sh"
first=$source_folder/tests/formats/1

# A sample from a real GPU is redacted, which also replaces the GPU's UUID.
for sample in "$source_folder"/tests/{formats/*,recordings}/*.tar.*; do
  tar -xOf "$sample" --wildcards '*run.json' 2>/dev/null >stdout || continue
  ! grep -P '"GPU-(?![0-9a-f]{8}-0000-0000-0000-0{12}")' stdout || fail "$sample is not redacted"
done

# Only what was seen is checked: a verdict follows today's expectations.
nccl-repro report --json "$first/run.tar.gz" >stdout || true
expect_json '.nccl == "2.28.9" and .hosts[0].gpus[0].name == "NVIDIA H200"'
expect_json '[.results[] | [.variant, .ranks[0].outcome, .ranks[0].code]]
             == [["fixed", "ok", null], ["fault", "error", "ncclInternalError"]]'

expect_status 1 nccl-repro report --json "$first/exec.tar.gz"
expect_json '.nccl == "2.31.2" and [.results[0].ranks[].outcome] == ["hang", "hang"]'
expect_json '.results[0].diagnosis[0].kind == "cycle"'

expect_status 0 nccl-repro explain --json "$first/watch.tar.gz"
expect_json '.findings[0].case == "peer-crash"'

expect_status 0 nccl-repro show --catalog "$first/catalog" every-key
expect_text stdout "The widget sticks"
expect_text stdout "crash SIGSEGV"
printf '%s\n' "widget started" "widget 7 is jammed" "the rack is off" >job.log
expect_status 0 nccl-repro explain --json --catalog "$first/catalog" job.log
expect_json '[.findings[].case] == ["no-reproducer", "every-key"]'

# The live journals of a watch that was killed, after their rings had come round.
for format in 1-live 2; do
  expect_status 0 nccl-repro explain --json "$first/../$format/killed-watch.tar.xz"
  expect_json '.findings[0] | .case == "count-mismatch" and .suspects == [1]'
  mkdir "$format"
  tar -C "$format" -xf "$first/../$format/killed-watch.tar.xz"
  expect_status 0 nccl-repro explain --json "$format/killed-watch"
  expect_json '.findings[0].evidence[0].text | test("seq=17000 count=9")'
done
expect_json '.findings[0].sites[0] | [.rank, .line] == [1, 6]'

expect_status 0 nccl-repro explain --json "$first/../2/watch.tar.gz"
expect_json '[.findings[0].sites[] | [.rank, .kind, .line]]
             == [[0, "call", 28], [0, "during-call", 26], [1, "stack", 10]]'

# What nccl-repro 0.2 added: recordings by case, measures, bundles in parts and accepted changes.
second=$source_folder/tests/formats/2
nccl-repro report --json "$second/recording-2.28.9.tar.xz" >stdout || true
expect_json '.results[0] | .ranks[0].code == "leak" and (.measures | length) == 24'
nccl-repro report --json "$second/bundle-of-parts.tar.gz" >stdout || true
expect_json '.nccl == "2.18.3" and [.results[].ranks[-1].outcome]
             == ["ok", "wrong-data", "ok", "hang", "error"]'
expect_status 1 nccl-repro compare "$second"/recording-*.tar.xz
expect_status 0 nccl-repro compare "$second"/recording-*.tar.xz --accept "$second/accepted.yaml"

# Its catalogs: one with the keys that it added, and one that `minimize` wrote.
expect_status 0 nccl-repro show --catalog "$second/catalog" added-keys
expect_text stdout "Every widget leaks"
expect_status 0 nccl-repro defects --catalog "$second/catalog" 2.26.2
expect_text stdout widget-leaks
printf '%s\n' "NCCL version 2.26.2+cuda12.2" "gadget 7 is loose" >job.log
expect_status 0 nccl-repro explain --json --catalog "$second/catalog" job.log
expect_json '[.findings[].case] == ["not-written"]'
tar -xzf "$second/minimized.tar.gz"
expect_status 0 nccl-repro list --json --catalog minimized minimized
expect_json '.cases[0].variants == ["fault", "fixed"]'
