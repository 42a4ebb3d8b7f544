#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  int size = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const char* yielding = getenv("OMPI_MCA_mpi_yield_when_idle");
  printf("%d ranks, yielding: %s\n", size, yielding ? yielding : "unset");
  return MPI_Finalize();
}
