// A library for LD_PRELOAD that spoils some of Open MPI's collective algorithms, so that the tests
// of `amca tune` need no luck. A variable such as FAULT_butterfly says what happens to each:
//
//   slow     a call seems to take ten seconds
//   wrong    it does nothing
//   crash, hang
//   trace    rank 0 prints its name and count
//
// With FAULTY_SIZE, only communicators of that size are affected.
#include <dlfcn.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// Open MPI's own threads keep the true time.
static _Thread_local time_t seconds_added;

int clock_gettime(clockid_t clock, struct timespec* time) {
  int (*real)(clockid_t, struct timespec*) = NULL;
  *(void**)&real = dlsym(RTLD_NEXT, "clock_gettime");
  const int status = real(clock, time);
  time->tv_sec += clock == CLOCK_MONOTONIC ? seconds_added : 0;
  return status;
}

// With the added time, some builds of Open MPI 4 do not come out of MPI_Finalize.
int ompi_mpi_finalize(void) {
  int (*real)(void) = NULL;
  *(void**)&real = dlsym(RTLD_NEXT, "ompi_mpi_finalize");
  seconds_added = 0;
  return real();
}

static int ask(const char* function, void* communicator) {
  int (*query)(void*, int*) = NULL;
  *(void**)&query = dlsym(RTLD_DEFAULT, function);
  int answer = 0;
  query(communicator, &answer);
  return answer;
}

// False if the algorithm is not to run.
static bool spoil(const char* variable, void* communicator, int count) {
  const char* fault = getenv(variable);
  const char* size = getenv("FAULTY_SIZE");
  if (fault == NULL ||
      (size != NULL && strtol(size, NULL, 10) != ask("MPI_Comm_size", communicator))) {
    return true;
  }
  if (strcmp(fault, "slow") == 0) {
    seconds_added += 10;
  } else if (strcmp(fault, "crash") == 0) {
    (void)raise(SIGKILL);
  } else if (strcmp(fault, "trace") == 0 && ask("MPI_Comm_rank", communicator) == 0) {
    printf("%s %d\n", strchr(variable, '_') + 1, count);
    (void)fflush(stdout);
  }
  while (strcmp(fault, "hang") == 0) {
    pause();
  }
  return strcmp(fault, "wrong") != 0;
}

// Each algorithm takes at most eight arguments, all integers or pointers, which pass through as
// words.
typedef long Word;
#define SPOIL(function, name, communicator, count)                                              \
  int function(Word a, Word b, Word c, Word d, void* e, void* f, Word g, Word h) {              \
    int (*real)(Word, Word, Word, Word, void*, void*, Word, Word) = NULL;                       \
    *(void**)&real = dlsym(RTLD_NEXT, #function);                                               \
    return spoil("FAULT_" name, communicator, (int)(count)) ? real(a, b, c, d, e, f, g, h) : 0; \
  }

SPOIL(ompi_coll_base_reduce_scatter_block_basic_linear, "basic_linear", f, c)
SPOIL(ompi_coll_base_reduce_scatter_block_intra_recursivedoubling, "recursive_doubling", f, c)
SPOIL(ompi_coll_base_reduce_scatter_block_intra_recursivehalving, "recursive_halving", f, c)
SPOIL(ompi_coll_base_reduce_scatter_block_intra_butterfly, "butterfly", f, c)
SPOIL(ompi_coll_base_bcast_intra_generic, "bcast", e, b)
SPOIL(ompi_coll_base_bcast_intra_basic_linear, "bcast", e, b)
