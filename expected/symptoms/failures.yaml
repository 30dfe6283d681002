# What many failures have in common. Signatures name these as <timeout>; see docs/explain.md.

# A framework gave up on a collective.
timeout:
  match:
    - "{Watchdog|} caught collective operation timeout"
    - "Timeout at NCCL work: %d"
    - WorkNCCL(%s) ran for %d milliseconds before timing out
    - Timed out waiting %dms for {recv|send} operation to complete
    - "Watchdog timeout (self.watchdog_timeout=%d"
    - Work WorkNCCL(%s) timed out in blocking wait
    - Received a dump signal due to a collective timeout from rank
    - ProcessGroupNCCL's watchdog got stuck for %d
    - Observed flight recorder dump signal from another rank
    - Heartbeat monitor timed out!
    - "ProcessGroupNCCL::WorkNCCL::checkTimeout("
    - failed to pass monitoredBarrier in %d
    - submitted to be reduced, gathered or broadcasted by subset of ranks
    - successfully reached monitoredBarrier, but received errors while waiting
    - "TimeoutError: RPC call to %s timed out"
    - RPC call to {execute_model|sample_tokens} timed out
    - "Timed out waiting %s for {recv|send} operation"
    - "ran for %d {milliseconds|ms} before timing out"
    - Watchdog caught collective
    - "{NCCL|collective} operation timed out"
    - ProcessGroupNCCL's watchdog got stuck
    - Watchdog timeout (self.watchdog_timeout
    - "DeepEP {dispatch|combine} %s timeout"
    - DeepEP timeout check failed
    - "DeepEP error: {CPU recv timeout|timeout (dispatch CPU)}"

# A row of nccl-tests' table, for the usual types and reductions.
test-row:
  match: [float sum, float none, half sum, half none, double sum, bfloat16 sum]

# DDP reads the zeros of an aborted all-gather as a model with no parameters.
ddp-empty-model:
  match: params, while rank %d has inconsistent 0 params

# PyTorch's check found ranks in different collectives: they order them differently, or one left one out.
checked-calls-differ:
  match:
    - "Collectives differ in the following aspects: {Sequence number: %d vs %d|} Op type:"
    - "is running {inconsistent|} collective: CollectiveFingerPrint({SequenceNumber=%d,|SequenceNumber=%d|} OpType=%!{,|)}"

# PyTorch's check met an all-reduce of one dimension: a bucket of gradients, or a metric.
flat-allreduce-checked:
  match: "CollectiveFingerPrint({SequenceNumber=%d,|} OpType=ALLREDUCE, TensorShape=[%d]"

# No collective had finished yet.
first-collective-timeout:
  match:
    - "collective operation timeout: WorkNCCL(SeqNum=1,"
    - "WorkNCCL(SeqNum=1,%s) ran for %d milliseconds"
    - <ddp-empty-model>

# Rank 0 is the one that works alone in most programs, so it is seldom waiting while another is late.
rank-0-timeout:
  match: Watchdog caught collective operation timeout
  line: '\[Rank 0\] Watchdog'

# A large all-reduce in mid-run. Work that one rank does alone usually ends in a barrier instead.
gradient-timeout:
  match: "collective operation timeout: WorkNCCL(SeqNum=%d, OpType=ALLREDUCE, NumelIn=%d,"
  line: 'SeqNum=\d{2,}, OpType=ALLREDUCE, NumelIn=\d{4}'

# Two ranks timed out in different calls that have one number.
timeouts-differ:
  match:
    - "collective operation timeout: WorkNCCL(SeqNum=%=, OpType=%!,"
    - "collective operation timeout: WorkNCCL(SeqNum=%=, OpType=ALLREDUCE, NumelIn=%!, NumelOut"
    - "collective operation timeout: WorkNCCL(SeqNum=%=, OpType=BROADCAST, NumelIn=%!, NumelOut"
    - "collective operation timeout: WorkNCCL(SeqNum=%=, OpType=ALLGATHER, NumelIn=%!, NumelOut"
    - "collective operation timeout: WorkNCCL(SeqNum=%=, OpType=_ALLGATHER_BASE, NumelIn=%!, NumelOut"
    - "collective operation timeout: WorkNCCL(SeqNum=%=, OpType=_REDUCE_SCATTER_BASE, NumelIn=%!, NumelOut"

# PyTorch's watchdog ended the work, and the line that says why is missing.
watchdog-abort:
  match:
    - Some NCCL operations have failed or timed out
    - NCCL communicator was aborted on rank %d
    - Exception (either an error or timeout) detected by watchdog
    - "failure detected by watchdog at work sequence id: %d"
    - we are taking the entire process down
    - Some NCCL operations have failed
    - NCCL communicator was aborted

# A rank reached c10d's store, and gave up waiting for what another rank should put there.
store-timeout:
  match:
    - ncclUniqueId from [%d] via c10d key-value store %s {timeout|timed out}
    - "waitForInput: socket %s timed out after %d"
    - "waitForInput: poll for socket %s likely a timeout"
    - "wait timeout after %dms, keys:"
    - "{RuntimeError|DistStoreError|DistNetworkError}: Socket Timeout"
    - wait timeout after %dms
    - "store->get(%s) got error: {Socket Timeout|wait timeout}"

# More processes reached c10d's barrier than the job has ranks. The expression compares the counts.
surplus-workers:
  match: "(world_size=%d, worker_count=%d,"
  line: |-
    (?x) world_size=(?: \d\D+\d\d | \d\d\D+\d{3}
      | (?=\d\D+\d, | \d\d\D+\d\d,)
        (?: 1\d?\D+[2-9] | 2\d?\D+[3-9] | 3\d?\D+[4-9] | 4\d?\D+[5-9] | 5\d?\D+[6-9] | 6\d?\D+[7-9]
          | 7\d?\D+[89] | 8\d?\D+9))

# A framework gave up waiting for ranks to meet.
init-timeout:
  match:
    - <store-timeout>
    - Timed out initializing process group in store based barrier
    - seconds waiting for clients. %d/%d clients joined
    - The client socket has timed out after %d
    - rendezvous.api.RendezvousTimeoutError
    - NCCL timeout in {communicator initialization|:}
    - Termination timeout for %s {initialize|acquire} clique
    - "Barrier timed out. %s PjRT_Client_Connect"

# The other end closed a connection in good order, as the kernel does for a process that ends.
peer-closed:
  match: "{Net :|socketProgress:|socketProgressRaw:|NCCL WARN} Connection closed by remote peer"

# A connection was lost, and nothing says whether the peer or the network is at fault.
connection-broken:
  match:
    - "Call to {recv|send}%s failed : {Connection reset by peer|Broken pipe|Connection timed out|No route to host}"
    - remote process exited or there was a network error
    - "ncclRemoteError: A call failed"

lost-peer:
  match:
    - <peer-closed>
    - <connection-broken>
    - Socket recv failed while polling for opId=0x
    - ncclUniqueId from [%d] via c10d key-value store %s {Connection reset|Broken pipe|failed to recv|Connection closed}

# No packet came back from the address that NCCL tried.
no-route:
  match:
    - "{Connect: Connect|PollConnect|Net : Connect|NCCL WARN Connect} to %s {failed :|returned %d(|failed with error} No route to host"
    - "{Connect: Connect|PollConnect|Net : Connect|NCCL WARN Connect} to %s {failed :|returned %d(|failed with error} Network is unreachable"
    - "{Connect: Connect|PollConnect|Net : Connect|NCCL WARN Connect} to %s {failed :|returned %d(|failed with error} Connection timed out"
    - returned {No route to host|Network is unreachable|Connection timed out}, exceeded error retry count
    - "WARN Call to connect {failed|timeout} : {No route to host|Network is unreachable|Connection timed out}"
    - "{socketStartConnect|socketPollConnect}: exceeded timeouts (%d)"

# These addresses lead nowhere from another host.
host-only-address:
  match: "connect to {127.0.|172.17.|169.254.|192.168.122.|fe80:}"

# Nothing listens there. Before 2.24, NCCL reports the second attempt, which Linux aborts.
refused:
  match:
    - "{Connect: Connect|PollConnect|Net : Connect|NCCL WARN Connect} to %s {failed :|returned %d(|failed with error} Connection refused"
    - "{Connect: Connect|PollConnect|Net : Connect|NCCL WARN Connect} to %s {failed :|returned %d(|failed with error} Software caused connection abort"
    - returned Connection refused, exceeded error retry count
    - "WARN Call to connect {failed|timeout} : Connection refused"
    - "{socketStartConnect|socketPollConnect}: exceeded retries (%d)"

ib-retry-error:
  match:
    - with error 12, opcode %d
    - with status=12 opcode=%d
    - with status=IBV_WC_RETRY_EXC_ERR
    - IBV_WC_RETRY_EXC_ERR(12)

ib-protection-error:
  match:
    - with error 4, opcode %d
    - with status=4 opcode=%d
    - with status=IBV_WC_LOC_PROT_ERR

# The other adapter refused a request, or this one could not use its own memory.
ib-access-error:
  match:
    - with error {10|11}, opcode %d
    - with status={10|11} opcode=%d
    - with status=IBV_WC_REM_{ACCESS|OP}_ERR
    - "{async fatal event on QP|Got async event|Got async error event} %s local access violation work queue error"

# The work was dropped because its queue pair had already failed.
ib-flush-error:
  match:
    - with error 5, opcode %d
    - with status=5 opcode=%d
    - with status=IBV_WC_WR_FLUSH_ERR

# The rarer ways in which an adapter fails a request.
ib-other-error:
  match:
    - with error {1|2|6|7|8|9|13|14|15|16|19|20|21}, opcode %d
    - with status={1|2|6|7|8|9|13|14|15|16|19|20|21} opcode=%d
    - with status=IBV_WC_{LOC_LEN|LOC_QP_OP|LOC_ACCESS|BAD_RESP|REM_INV_REQ|RNR_RETRY_EXC|REM_ABORT|FATAL|RESP_TIMEOUT|GENERAL}_ERR
    - "{async fatal event on QP|Got async event|Got async error event} %s local work queue {catastrophic|} error"
    - communicator encountered a fatal error (detected in ncclIb

ib-no-memory:
  match:
    - "{Call to|} ibv_{reg_mr|reg_mr_iova2|reg_dmabuf_mr|create_cq|create_qp} failed with error Cannot allocate memory"
    - NET/OFI Unable to register memory %s Cannot allocate memory

# A kernel, which may be NCCL's or the program's, did what the GPU forbids.
gpu-fault:
  match:
    - an illegal memory access was encountered
    - Cuda failure {%d|%s:%d|} '{an illegal instruction|unspecified launch failure|misaligned address}

shm-segment-failed:
  match: Error while {creating|attaching to} shared memory segment %s (size %d)

# A rank read a cuMem handle as a file's name, which leaves it empty or a few stray bytes.
nameless-segment:
  match:
    - Error while attaching to shared memory segment /dev/shm/nccl- (size %d)
    - Error while attaching to shared memory segment /dev/shm/nccl-%s (size 0)

# Frameworks relay NCCL's last warning without the file that would say which call failed.
placeless-invalid-argument:
  match: Cuda failure {1|} 'invalid argument'
  line: '^(?!.*\bWARN )'

nvls-failed:
  match:
    - "nvls.cc:%d {(%s)|} NCCL WARN Cuda failure {%d|} '{invalid argument|initialization error|operation not supported|operation not permitted|the operation cannot be performed|unknown error}"
    - Failed to bind NVLink SHARP (NVLS) Multicast memory

placeless-invalid-ordinal:
  match: Cuda failure {101|} 'invalid device ordinal'
  line: '^(?!.*\bWARN )'

# NCCL's own call refused a GPU's number, which is a peer's and not one that the program chose.
peer-ordinal:
  match:
    - "{p2p|shm}.cc:%d {(%s)|} NCCL WARN Cuda failure {101|} 'invalid device ordinal'"
    - <placeless-invalid-ordinal>

# A size overflowed. Wordings ignore the minus sign.
negative-size:
  match: Failed to CUDA {host alloc|calloc|malloc} %d bytes
  line: 'alloc -\d'

segfault:
  match:
    - Segmentation fault
    - Segfault encountered
    - SIGSEGV received at time=%d
    - "#0 0x0000000000000000 in ?? ()"
    - Caught signal 11
    - Signal 11 (SIGSEGV) received
    - "failed (exitcode: -11) local_rank"
    - exited on signal 11 (
    - terminated with signal SIGSEGV
    - crash SIGSEGV in

bus-error:
  match:
    - Caught signal 7
    - "{Signal: |exited on signal 7 (|Fatal Python error: }Bus error"
    - Bus error (core dumped)
    - Signal 7 (SIGBUS) received
    - "failed (exitcode: -7) local_rank"
    - exits with return code = -7
    - terminated with signal SIGBUS
    - crash SIGBUS in

# A stack that passes through NCCL.
nccl-frame:
  match:
    - libnccl.so.2{(|+| 0x}
    - ncclGroupEnd{()|+0x| (|Internal}
    - ncclCommInit{Rank|All|RankConfig|RankFunc|RankDev}{()|+0x| (}
    - ncclAllReduce{()|+0x| (libnccl}
    - crash SIG{BUS|SEGV} in nccl

# NCCL's error codes, in the words of its callers.
system-error:
  match:
    - unhandled system error
    - "ncclSystemError: System call"
    - ncclSystemError

internal-error:
  match:
    - please report this issue to the NCCL developers
    - internal error, NCCL version
    - "ncclInternalError: Internal check failed"
    - "{NCCL Error 3:|NCCL error:|NCCL:|NCCL_ERROR_INTERNAL_ERROR:|ncclCommInitRank failed:} internal error"
    - NCCL failure %s 'internal error
    - ncclInternalError

usage-error:
  match:
    - invalid usage{, NCCL version| (run with NCCL_DEBUG}
    - "nccl%s failed: invalid usage"
    - "ncclInvalidUsage: This usually reflects"
    - "{NCCL Error 5:|NCCL error:|NCCL:|NCCL_ERROR_INVALID_USAGE:} invalid usage"
    - NCCL failure %s 'invalid usage
    - ncclInvalidUsage

invalid-argument-error:
  match:
    - invalid argument{, NCCL version| (run with NCCL_DEBUG}
    - "ncclInvalidArgument: Invalid value for an argument"
    - "{NCCL Error 4:|NCCL error:|NCCL_ERROR_INVALID_ARGUMENT:} invalid argument"
    - ncclInvalidArgument

# At INFO level NCCL lists the files that an error passes through on its way out.
error-trace:
  match: ["NCCL INFO init.cc:%d -> {1|2|3}", "NCCL INFO group.cc:%d -> {1|2|3}"]

# A framework or nccl-tests relayed an NCCL error.
nccl-error:
  match:
    - <internal-error>
    - <usage-error>
    - "== ncclSuccess (%d vs. 0)"
    - "NCCL error(%d)"
    - "{NCCL:|NCCL failure :|Nccl error,} unhandled {cuda|system} error"
    - "NCCL error{ in|}:"
    - "NCCL Error %d:"
    - NCCL communicator was aborted on rank %d
    - Failed, NCCL error
    - Test NCCL failure
    - "NCCL operation nccl%s failed:"
    - "nccl%s failed: unhandled {cuda|system} error"
    - ncclCommInitRank failed
    - NCCL_ERROR_{UNHANDLED|SYSTEM|INTERNAL|INVALID|REMOTE}
    - (run with NCCL_DEBUG={INFO|WARN} for details)

# A WARN that is not known to be harmless. An abort makes the service thread's accept fail, with
# whatever errno was left over.
nccl-warning:
  match: NCCL WARN
  line: |-
    (?x) ^(?=.*NCCL\ WARN\b) (?i) (?!.*(?:
      libibverbs | No\ device\ found | /Plugin | wrong\ magic | magic\ mismatch | being\ ignored
      | NET/OFI(?!.*(?:RC:\  | Creating\ new\ endpoint | completed\ with\ error))
      | falling\ back | Limiting\ value | cap\ it\ to | setting\ to | Got\ async\ event
      | to\ disable\ this | Failed\ to\ find\ CUDA\ library | Could\ not\ open\ XML | libnvidia-ml
      | from\ kernel\ command\ line | ibv_fork_init | retrying | requires\ GDRCopy | lib\ wrapper\ not\ initialized
      | ignoring\ NCCL_ | Service\ thread\]\ Accept\ failed(?!\ Too\ many)
      | Could\ not\ receive\ type\ from\ localRank | Failed\ to\ execute\ operation\ Close
      | ncclAsyncJobComplete | deregister\ IPC\ buffer | socket\ state\ \(9\)))

# NCCL's own words on an error, without which there is only its code. Frameworks print their
# heading even when no words follow, so these are the ways in which NCCL's messages begin.
nccl-message:
  match:
    - <nccl-warning>
    - Cuda failure
    - Failed to bind NVLink SHARP
    - "Last error: {Attempt|Attribute|Bootstrap|Call to|Could not|Duplicate|Error|Failed|Invalid|Message|Mismatch|MNNVL|Multiple}"
    - "Last error: {nccl|Net|No|nvml|P2P|Proxy|[Proxy|[Service|socket|UDS|unlink|XML|AllReduce|AllGather|Broadcast|Reduce|Send|Recv}"
    - "(may be unrelated) {Attempt|Attribute|Bootstrap|Call to|Could not|Duplicate|Error|Failed|Invalid|Message|Mismatch|MNNVL|Multiple}"
    - "(may be unrelated) {nccl|Net|No|nvml|P2P|Proxy|[Proxy|[Service|socket|UDS|unlink|XML|AllReduce|AllGather|Broadcast|Reduce|Send|Recv}"

# A Python exception that is neither NCCL's nor a launcher's report of some other process.
own-exception:
  match: ["Error:", "Exception:", AssertionError]
  line: |-
    (?x) ^(?!.*(?:[Ww]arning | WARNING | except\ ))
    .*? (?<![\w/.]) (?=[\w.]{0,99}[a-zSO](?:Error|Exception)(?::|$))
    (?!.{0,300}(?:
      (?<!/)(?i:nccl) | c10d | [Gg]loo | Dist\w+Error | ChildFailed | Process\w+Exception | Signal
      | CalledProcess | Actor(?:Died|Unavailable) | Engine | WorkerProc | BrokenPipe | EOFError
      | Connection\ ?[Rr](?:eset|efused) | [Cc]ancelled | Socket\ Timeout | root\ cause | Rendezvous
      | between\ collectives | waiting\ for\ clients | store\ based\ barrier | Horovod
      | RPC\ call\ to | monitoredBarrier | inconsistent\ 0\ params | more\ than\ 1EB))

# An exception, a lack of memory or a kill that is not NCCL's.
foreign-error:
  match:
    - <own-exception>
    - CUDA out of memory. Tried to allocate %d
    - "RESOURCE_EXHAUSTED: Out of memory"
    - "Out of memory: Killed process %d"
    - Detected %d oom{_|}kill event
    - "failed (exitcode: -{9|11}) local_rank"
    - exited on signal {9|11} (
    - terminated with signal SIG{KILL|SEGV}
    - Segmentation fault
    - CANCELLED AT %s DUE TO {TIME LIMIT|PREEMPTION|NODE FAILURE}

# torchrun got SIGHUP, or in the last wording any signal whose number begins with 1.
launcher-hung-up:
  match:
    - Received {1|Signals.SIGHUP} death signal, shutting down workers
    - Sending process %d closing signal SIGHUP
    - "SignalException: Process %d got signal: 1"

# A timeout breaks into the progress bar of data that is still being prepared.
timeout-during-progress:
  match:
    - "{examples/s|example/s|ba/s|s/ba|s/ examples|B/s}] %s Watchdog caught collective"
    - "{examples/s|example/s|ba/s|s/ba|s/ examples|B/s}] %s waitForInput:"
  line: '^(?!.*<00:00,)'

capture-unsupported:
  match: NCCL cannot be captured in a graph if either it wasn't built with CUDA runtime

built-before-graphs:
  match: "NCCL version %d.%d.%d+cuda{10.0|10.1|10.2|11.0|11.1|11.2}"

# The kernel, Slurm or Ray says that it killed a process for want of the host's memory.
host-memory-kill:
  match:
    - "Out of memory: Killed process %d"
    - Detected %d oom{_|}kill event
    - killed due to the node running low on memory

# A launcher saw a rank die of SIGKILL, and cannot say who sent it.
rank-killed:
  match:
    - "failed (exitcode: -9) local_rank"
    - Signal 9 (SIGKILL) received
    - exited on signal 9 (
    - terminated with signal SIGKILL
    - exits with return code = -9

# Any sign that the job failed aloud, without which a log that just ends may be of a hang.
any-error:
  match: [<nccl-error>, <nccl-warning>, <foreign-error>, <timeout>, <init-timeout>, <bus-error>, Traceback (most recent call last)]

# PyTorch Lightning announces a rank before it joins the process group.
lightning-joining:
  match: "Initializing {ddp|distributed}: GLOBAL_RANK: %d, MEMBER: %d/%d"
  line: 'MEMBER: \d+/(?!1\b)'

# What Lightning prints once all ranks have joined, or later.
lightning-joined:
  match: ["All {distributed|DDP} processes registered", "Trainable params", "Sanity check"]

# DDP read a count of parameters that no model has, so it met another collective's data.
ddp-garbage-count:
  match: params, while rank %d has inconsistent %d params
  line: 'inconsistent (?:-|\d{7})'

# NCCL's code for any failure of CUDA, in the words of its callers.
cuda-error:
  match:
    - unhandled cuda error
    - ncclUnhandledCudaError
    - NCCL_ERROR_UNHANDLED_CUDA_ERROR

# A function that even NCCL 1 has is missing, so the library is absent and not merely old.
basic-symbol-missing:
  match:
    - "undefined symbol{:|} nccl{AllReduce|AllGather|Broadcast|Bcast|Reduce|GetUniqueId|GetErrorString|CommInitAll|CommDestroy|CommCount|CommUserRank|CommCuDevice}"
    - "undefined reference to nccl{AllReduce|AllGather|Broadcast|Bcast|Reduce|GetUniqueId|GetErrorString|CommInitAll|CommDestroy|CommCount|CommUserRank|CommCuDevice}"
    - "undefined {symbol:|reference to} ncclCommInitRank"
  line: 'nccl(?!CommInitRank[A-Z])(?:AllR|AllG|B|Reduce|GetU|GetE|CommInit|CommD|CommC|CommU)'

# Multicast memory was refused as if the GPU were full.
nvls-no-memory:
  match:
    - Multicast memory %s CUDA error 2 'out of memory'
    - "nvls.cc:%d {(%s)|} NCCL WARN Cuda failure {2|} 'out of memory'"
