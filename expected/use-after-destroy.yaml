fault:
  # A call does not yet check the mark, and follows the freed communicator's pointers.
  - nccl: ">=2.18 <2.21.5"
    placement: any
    evidence: observed
    ranks:
      all: {outcome: crash, call: ncclAllReduce, signal: SIGSEGV}
  - nccl: ">=2.21.5"
    placement: any
    evidence: observed
    ranks:
      all:
        outcome: error
        call: ncclAllReduce
        code: ncclInvalidArgument
        message: corrupted comm object
unmapped:
  # struct ncclComm has only about 16 KiB, too few for a mapping of its own, so these act as `fault`.
  - nccl: ">=2.18 <2.21.5"
    placement: any
    evidence: observed
    ranks:
      all: {outcome: crash, call: ncclAllReduce, signal: SIGSEGV}
  - nccl: ">=2.21.5 <2.22.3"
    placement: any
    evidence: observed
    ranks:
      all:
        outcome: error
        call: ncclAllReduce
        code: ncclInvalidArgument
        message: corrupted comm object
  # It has grown to over 200 KiB.
  - nccl: ">=2.22.3"
    placement: any
    evidence: observed
    ranks:
      all: {outcome: crash, call: ncclAllReduce, signal: SIGSEGV}
destroy-twice:
  - nccl: ">=2.18"
    placement: any
    evidence: observed
    ranks:
      all:
        outcome: error
        call: ncclCommDestroy
        code: ncclInvalidArgument
        message: has already been destroyed
