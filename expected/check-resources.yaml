one-rank:
  - {defect: deregister-without-nvls, evidence: observed}
  - defect: empty-group-leak
    evidence: observed
    ranks:
      all: {outcome: error, code: leak, message: '^lost-per-operation/heap is [78]\d[.\d]* B$'}
sockets:
  - {defect: deregister-without-nvls, evidence: observed}
  - defect: network-send-leak
    evidence: observed
    ranks:
      all: {outcome: error, code: leak, message: '^lost-per-operation/heap is (9|1[012])(\.\d+)? B$'}
