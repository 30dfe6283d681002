one-rank:
  - defect: one-rank-empty-average
    placement: any
    evidence: observed
    ranks:
      all: {outcome: error, code: ncclUnhandledCudaError, message: ' of 0 .*invalid configuration'}
one-rank-average-tail:
  - defect: one-rank-average-tail
    placement: any
    evidence: observed
    ranks:
      all: {outcome: wrong-data, message: 'output element \d+ is unwritten'}
one-rank-fp8-scaling-refused:
  - defect: one-rank-fp8-scaling-refused
    placement: any
    evidence: observed
    ranks:
      all: {outcome: error, code: ncclInvalidArgument}
pat-skips-scaling:
  - defect: pat-skips-scaling
    evidence: observed
    ranks:
      all: {outcome: wrong-data, message: 'ncclReduceScatter .* output element 0 is'}
