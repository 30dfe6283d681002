summary: A one-rank average of no elements fails
harm: error
affected: ">=2.19.1 <2.20.3"
trigger: >-
  On a communicator of one rank, a reduction has a count of 0, and either ncclAvg with a
  floating-point type or a pre-multiplied sum. The call returns ncclUnhandledCudaError for an
  invalid configuration argument.
cause: >-
  taskAppend passes the empty call on to ncclLaunchOneRank, which launches its kernel with no
  blocks.
workaround: Skip the call when its count is 0.
sources:
  - https://github.com/NVIDIA/nccl/blob/v2.19.3-1/src/device/onerank.cu
  - https://github.com/NVIDIA/nccl/blob/v2.20.3-1/src/enqueue.cc
reported: false
signatures:
  - match: onerank.cu:%d NCCL WARN Cuda failure 'invalid configuration argument'
    confidence: likely
