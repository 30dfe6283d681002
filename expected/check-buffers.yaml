processes:
  - {defect: deregister-without-nvls, evidence: observed}
window-average-no-kernel:
  - defect: window-average-no-kernel
    evidence: observed
    ranks:
      all: {outcome: error, call: ncclAllReduce, message: invalid device function}
copy-engine-scatter-in-place:
  - defect: copy-engine-scatter-in-place
    evidence: observed
    ranks:
      all: {outcome: wrong-data, message: 'ncclScatter .* output element 0 is'}
