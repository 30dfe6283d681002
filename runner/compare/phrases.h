#pragma once

#include "compare/moves.h"

// "the survivor got ncclRemoteError; now it hangs in cudaStreamQuery"
const char *move_text(Pool *pool, const Move *move);

// "rank 1 hangs in cudaStreamQuery", of the worst rank.
const char *worst_rank_text(Pool *pool, const Observation *seen);
