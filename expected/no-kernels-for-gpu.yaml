fault:
  - {defect: failed-init-double-free, placement: any, evidence: source}
  - nccl: ">=2.18 <2.24.3"
    placement: any
    evidence: observed
    ranks:
      all: {outcome: error, call: ncclCommInitRank, code: ncclUnhandledCudaError, message: Cuda failure}
  # From 2.27.3 the init passes over cudaErrorNoKernelImageForDevice, but driver 580 answers this
  # variant's settings with cudaErrorInvalidKernelImage.
  - nccl: ">=2.26.2 <2.27.7"
    placement: any
    evidence: observed
    ranks:
      all: {outcome: error, call: ncclCommInitRank, code: ncclUnhandledCudaError, message: Cuda failure}
  # The init now passes over any kernel that it cannot load.
  - nccl: ">=2.27.7"
    placement: any
    evidence: observed
    ranks:
      all:
        outcome: error
        call: ncclGroupEnd
        code: ncclUnhandledCudaError
        message: Cuda failure
