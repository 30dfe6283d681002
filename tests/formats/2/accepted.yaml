# Changes that `nccl-repro compare --accept FILE` lists as accepted, and does not fail for.
# Delete each entry that you do not accept, and say in the others' notes why you do.
format: 1
accepted:
  # held-by-library/heap grew from 329 MiB to 392 MiB
  - variant: check-resources/one-rank
    change: worse
    measure: "held-by-library/heap"
    unit: "B"
    before: 345444528
    after: 410783888
    note: ""

  # held-by-library/host-memory grew from 353 MiB to 412 MiB
  - variant: check-resources/one-rank
    change: worse
    measure: "held-by-library/host-memory"
    unit: "B"
    before: 370130944
    after: 431628288
    note: ""

  # held-by-communicator/heap grew from 34.4 MiB to 61 MiB
  - variant: check-resources/one-rank
    change: worse
    measure: "held-by-communicator/heap"
    unit: "B"
    before: 36114272
    after: 63954944
    note: ""

  # held-by-library/heap grew from 329 MiB to 379 MiB
  - variant: check-resources/sockets
    change: worse
    measure: "held-by-library/heap"
    unit: "B"
    before: 345459952
    after: 397567424
    note: ""

  # held-by-library/host-memory grew from 354 MiB to 400 MiB
  - variant: check-resources/sockets
    change: worse
    measure: "held-by-library/host-memory"
    unit: "B"
    before: 371519488
    after: 419651584
    note: ""

  # held-by-communicator/heap grew from 98.2 MiB to 136 MiB
  - variant: check-resources/sockets
    change: worse
    measure: "held-by-communicator/heap"
    unit: "B"
    before: 102922192
    after: 142206320
    note: ""

  # held-by-communicator/host-memory grew from 89 MiB to 126 MiB
  - variant: check-resources/sockets
    change: worse
    measure: "held-by-communicator/host-memory"
    unit: "B"
    before: 93290496
    after: 132280320
    note: ""

  # held-by-communicator/dev-shm grew from 65.3 MiB to 140 MiB
  - variant: check-resources/sockets
    change: worse
    measure: "held-by-communicator/dev-shm"
    unit: "B"
    before: 68427776
    after: 146284544
    note: ""
