summary: Without NVLS, a registered buffer gets no handle and cannot be deregistered
harm: error
affected: ">=2.19.1 <2.20.3"
trigger: >-
  A program registers a buffer with a communicator that has no NVLS, such as one with at most two
  GPUs on a host. ncclCommRegister succeeds but leaves the handle as it was. If that was NULL,
  ncclCommDeregister then returns ncclInvalidArgument.
cause: >-
  In builds for CUDA 12.1 or later, ncclCommRegister writes the handle only where the communicator
  supports NVLS, and ncclCommDeregister refuses a NULL handle.
workaround: >-
  Set the handle to NULL before ncclCommRegister, and skip ncclCommDeregister if it is still NULL.
sources:
  - https://github.com/NVIDIA/nccl/blob/v2.19.3-1/src/init.cc
  - https://github.com/NVIDIA/nccl/blob/v2.20.3-1/src/register.cc
reported: false
ranks:
  all: {outcome: error, call: ncclCommDeregister, code: ncclInvalidArgument}
signatures:
  - match: Invalid arguments comm 0x%x, handle (nil)
    confidence: likely
