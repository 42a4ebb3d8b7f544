// collective_sweep COLLECTIVE CALLS BYTES...
//
// An ordinary MPI program that calls one collective at each size, and prints the mean time.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void call(const char* name, int* in, int* out, const int* counts) {
  const int count = counts[0];
  MPI_Comm world = MPI_COMM_WORLD;
  if (strcmp(name, "allgather") == 0) {
    MPI_Allgather(in, count, MPI_INT, out, count, MPI_INT, world);
  } else if (strcmp(name, "allreduce") == 0) {
    MPI_Allreduce(in, out, count, MPI_INT, MPI_SUM, world);
  } else if (strcmp(name, "alltoall") == 0) {
    MPI_Alltoall(in, count, MPI_INT, out, count, MPI_INT, world);
  } else if (strcmp(name, "barrier") == 0) {
    MPI_Barrier(world);
  } else if (strcmp(name, "bcast") == 0) {
    MPI_Bcast(in, count, MPI_INT, 0, world);
  } else if (strcmp(name, "reduce") == 0) {
    MPI_Reduce(in, out, count, MPI_INT, MPI_SUM, 0, world);
  } else if (strcmp(name, "reduce_scatter") == 0) {
    MPI_Reduce_scatter(in, out, counts, MPI_INT, MPI_SUM, world);
  } else if (strcmp(name, "reduce_scatter_block") == 0) {
    MPI_Reduce_scatter_block(in, out, count, MPI_INT, MPI_SUM, world);
  } else {
    MPI_Abort(world, 2);
  }
}

int main(int argc, char** argv) {
  int rank = 0;
  int size = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const size_t ranks = (size_t)size;
  for (int word = 3; word < argc; ++word) {
    const long calls = strtol(argv[2], NULL, 10);
    const size_t bytes = strtoul(argv[word], NULL, 10);
    int* in = calloc(ranks, bytes);
    int* out = calloc(ranks, bytes);
    int* counts = calloc(ranks, sizeof(int));
    for (size_t i = 0; i < ranks; ++i) {
      counts[i] = (int)(bytes / sizeof(int));
    }
    const double start = MPI_Wtime();
    for (long i = 0; i < calls; ++i) {
      call(argv[1], in, out, counts);
    }
    if (rank == 0) {
      printf("%zu %.3f us\n", bytes, (MPI_Wtime() - start) / (double)calls * 1e6);
      (void)fflush(stdout);
    }
    free(in);
    free(out);
    free(counts);
  }
  MPI_Finalize();
  return 0;
}
