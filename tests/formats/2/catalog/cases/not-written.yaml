summary: An entry whose reproducer has not been written
story: It is read, and never run.
cause: The gadget is loose.
cure: Fasten the gadget.
reproducer: false
signatures:
  - match: gadget %d is loose
    nccl: ">=2.20"
    confidence: likely
