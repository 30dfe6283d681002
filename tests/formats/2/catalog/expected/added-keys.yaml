fault:
  - {defect: widget-leaks, evidence: source}
  - {nccl: others, placement: any, evidence: source, ranks: {all: ok}}
script: fault
shared-gpu: fixed
