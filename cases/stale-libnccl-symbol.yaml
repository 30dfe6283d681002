summary: An older libnccl is loaded and lacks a symbol the program needs
tags: [environment]
story: >-
  A user built NCCL 2.27 from source, and nccl-tests then failed with an undefined symbol,
  ncclCommWindowRegister. The system's libnccl.so.2, version 2.23.4, was being picked up in place of
  the new build. PyTorch users met the same failure on import with ncclCommRegister, and a
  maintainer pointed to a second package supplying an incompatible NCCL.
cause: >-
  The dynamic loader found a libnccl.so.2 older than the one your program was built against. All
  NCCL 2 releases share that file name, so the first one on the search path wins.
test: >-
  Find the libnccl that is loaded, with ldd or LD_DEBUG=libs. It is older than the one that the
  program was built with.
cure: >-
  Find the copy in use with ldd or LD_DEBUG=libs. Remove or upgrade it, or put the right directory
  first in LD_LIBRARY_PATH, and check LD_PRELOAD too.
sources:
  - https://github.com/NVIDIA/nccl/issues/1784
  - https://github.com/pytorch/pytorch/issues/119932
defaults:
  ranks: 1
  gpu: false
  placements: [emulated, native]
  scalable: true
variants:
  fault:
    summary: The program needs a function of NCCL 2.31
  fixed:
    summary: It needs only what the loaded release has
signatures:
  - match: Invalid config blocking attribute value -2147483648
    confidence: likely
    note: >-
      The program was built for NCCL 2.17 or later, which passes this value for "unset", and has
      loaded an older libnccl. "pip list" may show both nvidia-nccl-cu11 and nvidia-nccl-cu12.
  - match: "libtorch_cuda.so: undefined symbol: nccl{Comm|Mem|Group|Get|All|Send|Recv|RedOp|Dev|Win|Gather|Scatter|Put|Signal|Wait|Team}"
    confidence: certain
  - match: "undefined symbol{:|} nccl{Comm|Mem|Group|Get|All|Send|Recv|RedOp|Dev|Win|Gather|Scatter|Put|Signal|Wait|Team}"
    unless: <basic-symbol-missing>
    confidence: likely
  - match: "{NCCL Error 13:|ncclAllReduce failed:} invalid data type"
    confidence: possible
    note: Only NCCL 1 has this message, and the program may have been built for NCCL 2.
  - match: [<invalid-argument-error>, ncclConfig_t argument not initialized]
    unless: [invalid root, is not a valid pointer, Invalid rank requested, Invalid arguments comm]
    confidence: possible
    role: candidate
    priority: 6
  - match: "undefined reference to `nccl{Comm|Mem|Group|Get|All|Send|Recv|RedOp|Dev|Win}"
    confidence: possible
  - match: "{AllReduce|Reduce|ReduceScatter} : invalid reduction operation %d"
    confidence: possible
  - match: ["undefined symbol{:|} {p|}nccl", undefined reference to nccl, function nccl%s not found]
    confidence: possible
  - match:
      - "requires NCCL {version|lib version|>=|2.}"
      - only supported for NCCL lib version
      - NCCL version is too old
    unless: Init COMPLETE
    confidence: possible
    role: candidate
    priority: 8
