// A correct MPI program that uses each part of the library which a parameter set could break.
// Each argument names one of `parts`, below. Rank 0 prints "PART=ok" or "PART=wrong" for each.
#include <mpi.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { largest = 1 << 20, thread_count = 3 };

// Each rank sends to the next, and so expects the number of the previous.
struct Ring {
  MPI_Comm comm;
  int rank;
  int size;
  int next;
  int previous;
};

static struct Ring ring_of(MPI_Comm comm) {
  struct Ring ring = {.comm = comm};
  MPI_Comm_rank(comm, &ring.rank);
  MPI_Comm_size(comm, &ring.size);
  ring.next = (ring.rank + 1) % ring.size;
  ring.previous = (ring.rank + ring.size - 1) % ring.size;
  return ring;
}

static int* filled(int count, int first) {
  int* numbers = malloc(sizeof *numbers * (size_t)count);
  for (int i = 0; i < count; ++i) {
    numbers[i] = first + i;
  }
  return numbers;
}

static bool counts_up(const int* numbers, int count, int first) {
  int i = 0;
  while (i < count && numbers[i] == first + i) {
    ++i;
  }
  return i == count;
}

// The sizes cross each transport's limits for inline, eager and pipelined messages.
static bool messages(const struct Ring* ring) {
  bool ok = true;
  for (int count = 1; count <= largest; count *= 16) {
    int* numbers = filled(count, ring->rank);
    MPI_Sendrecv_replace(numbers, count, MPI_INT, ring->next, 0, MPI_ANY_SOURCE, 0, ring->comm,
                         MPI_STATUS_IGNORE);
    ok &= counts_up(numbers, count, ring->previous);
    MPI_Barrier(ring->comm);
    free(numbers);
  }
  return ok;
}

static bool collectives(const struct Ring* ring) {
  bool ok = true;
  for (int count = 1; count <= largest / 16; count *= 16) {
    int* numbers = filled(count * ring->size, ring->rank);
    MPI_Bcast(numbers, count, MPI_INT, 0, ring->comm);
    ok &= counts_up(numbers, count, 0);
    numbers[0] = ring->rank;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, numbers, count, MPI_INT, MPI_MAX, ring->comm, &request);
    MPI_Waitall(1, &request, MPI_STATUSES_IGNORE);
    ok &= numbers[0] == ring->size - 1;
    free(numbers);

    numbers = filled(count * ring->size, ring->rank);
    MPI_Alltoall(MPI_IN_PLACE, 0, MPI_INT, numbers, count, MPI_INT, ring->comm);
    ok &=
        counts_up(numbers + (ptrdiff_t)count * ring->next, count, count * ring->rank + ring->next);
    free(numbers);
  }
  return ok;
}

// `mine` is this rank's two integers in `window`, and `at` is where the next rank has its own.
static bool use_window(const struct Ring* ring, MPI_Win window, int* mine, MPI_Aint at) {
  const int one = 1;
  int before = -1;
  int read_back = -1;
  mine[0] = mine[1] = 0;
  MPI_Win_fence(0, window);
  MPI_Put(&ring->rank, 1, MPI_INT, ring->next, at, 1, MPI_INT, window);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  const bool arrived = mine[0] == ring->previous;
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, ring->next, 0, window);
  MPI_Get(&read_back, 1, MPI_INT, ring->next, at, 1, MPI_INT, window);
  MPI_Fetch_and_op(&one, &before, MPI_INT, ring->next, at + (MPI_Aint)sizeof one, MPI_SUM, window);
  MPI_Win_unlock(ring->next, window);
  MPI_Barrier(ring->comm);
  MPI_Win_free(&window);
  return arrived && read_back == ring->rank && before == 0;
}

static bool windows(const struct Ring* ring) {
  int own[2];
  int* given = NULL;
  MPI_Win window = MPI_WIN_NULL;
  MPI_Win_create(own, sizeof own, 1, MPI_INFO_NULL, ring->comm, &window);
  bool ok = use_window(ring, window, own, 0);
  MPI_Win_allocate(sizeof own, 1, MPI_INFO_NULL, ring->comm, (void*)&given, &window);
  ok &= use_window(ring, window, given, 0);
  MPI_Win_allocate_shared(sizeof own, 1, MPI_INFO_NULL, ring->comm, (void*)&given, &window);
  ok &= use_window(ring, window, given, 0);

  MPI_Aint address = 0;
  MPI_Win_create_dynamic(MPI_INFO_NULL, ring->comm, &window);
  MPI_Win_attach(window, own, sizeof own);
  MPI_Get_address(own, &address);
  MPI_Sendrecv_replace(&address, 1, MPI_AINT, ring->previous, 0, ring->next, 0, ring->comm,
                       MPI_STATUS_IGNORE);
  return use_window(ring, window, own, address) && ok;
}

// A new window for each size and bursts of puts, as bandwidth benchmarks have. Open MPI 5 can
// crash here if it has to emulate puts with messages.
static bool bursts(const struct Ring* ring) {
  enum { burst_count = 12, puts_in_burst = 64 };
  bool ok = true;
  for (int count = 1; count <= largest / 64; count *= 4) {
    int* sent = filled(count, ring->rank);
    int* exposed = filled(count, -1);
    MPI_Win window = MPI_WIN_NULL;
    MPI_Win_create(exposed, count * (MPI_Aint)sizeof count, 1, MPI_INFO_NULL, ring->comm, &window);
    MPI_Win_lock(MPI_LOCK_SHARED, ring->next, 0, window);
    for (int put = 1; put <= burst_count * puts_in_burst; ++put) {
      MPI_Put(sent, count, MPI_INT, ring->next, 0, count, MPI_INT, window);
      if (put % puts_in_burst == 0) {
        MPI_Win_flush(ring->next, window);
      }
    }
    MPI_Win_unlock(ring->next, window);
    MPI_Barrier(ring->comm);
    MPI_Win_free(&window);
    ok &= counts_up(exposed, count, ring->previous);
    free(sent);
    free(exposed);
  }
  return ok;
}

static bool talk_across(MPI_Comm between, bool is_second) {
  MPI_Comm merged = MPI_COMM_NULL;
  MPI_Intercomm_merge(between, is_second, &merged);
  const struct Ring ring = ring_of(merged);
  const bool ok = messages(&ring);
  MPI_Comm_free(&merged);
  MPI_Comm_disconnect(&between);
  return ok;
}

static bool spawn(const struct Ring* ring) {
  char* program = realpath("/proc/self/exe", NULL);
  MPI_Comm child = MPI_COMM_NULL;
  MPI_Comm_spawn(program, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, ring->comm, &child,
                 MPI_ERRCODES_IGNORE);
  free(program);
  return talk_across(child, false);
}

// The first rank accepts a connection from the others.
static bool connect_and_accept(const struct Ring* ring) {
  char port[MPI_MAX_PORT_NAME] = {0};
  MPI_Comm side = MPI_COMM_NULL;
  MPI_Comm between = MPI_COMM_NULL;
  if (ring->rank == 0) {
    MPI_Open_port(MPI_INFO_NULL, port);
  }
  MPI_Bcast(port, sizeof port, MPI_CHAR, 0, ring->comm);
  MPI_Comm_split(ring->comm, ring->rank == 0, 0, &side);
  (ring->rank == 0 ? MPI_Comm_accept : MPI_Comm_connect)(port, MPI_INFO_NULL, 0, side, &between);
  MPI_Comm_free(&side);
  return talk_across(between, ring->rank != 0);
}

static bool files(const struct Ring* ring) {
  enum { count = 4096 };
  const MPI_Offset bytes = count * sizeof(int);
  int* numbers = filled(count, ring->rank);
  MPI_File file = MPI_FILE_NULL;
  MPI_File_open(ring->comm, "conformance.dat",
                MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
  MPI_File_write_ordered(file, numbers, count, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_sync(file);
  MPI_Barrier(ring->comm);
  MPI_File_sync(file);
  MPI_File_read_at_all(file, bytes * ring->next, numbers, count, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  const bool ok = counts_up(numbers, count, ring->next);
  free(numbers);
  return ok;
}

static void* run_thread(void* ring) { return messages(ring) ? ring : NULL; }

static bool threads(const struct Ring* ring) {
  int level = 0;
  MPI_Query_thread(&level);
  bool ok = level == MPI_THREAD_MULTIPLE;
  struct Ring rings[thread_count];
  pthread_t ids[thread_count];
  for (int i = 0; i < thread_count; ++i) {
    rings[i] = *ring;
    MPI_Comm_dup(ring->comm, &rings[i].comm);
    pthread_create(&ids[i], NULL, run_thread, &rings[i]);
  }
  for (int i = 0; i < thread_count; ++i) {
    void* result = NULL;
    pthread_join(ids[i], &result);
    ok &= result != NULL;
    MPI_Comm_free(&rings[i].comm);
  }
  return ok;
}

// Not correct, but for the set that promises to report this.
static bool leak(const struct Ring* ring) {
  MPI_File file = MPI_FILE_NULL;
  void* memory = NULL;
  MPI_File_open(ring->comm, "leaked.dat", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  return MPI_Alloc_mem(largest, MPI_INFO_NULL, (void*)&memory) == MPI_SUCCESS;
}

static const struct {
  const char* name;
  bool (*run)(const struct Ring*);
} parts[] = {{"messages", messages}, {"collectives", collectives},
             {"windows", windows},   {"bursts", bursts},
             {"spawn", spawn},       {"connect", connect_and_accept},
             {"files", files},       {"threads", threads},
             {"leak", leak}};

static void run_part(const char* name, const struct Ring* ring) {
  int ok = 0;
  for (size_t i = 0; i < sizeof parts / sizeof parts[0]; ++i) {
    ok |= strcmp(parts[i].name, name) == 0 && parts[i].run(ring);
  }
  MPI_Allreduce(MPI_IN_PLACE, &ok, 1, MPI_INT, MPI_LAND, ring->comm);
  if (ring->rank == 0) {
    printf("%s=%s\n", name, ok ? "ok" : "wrong");
    (void)fflush(stdout);
  }
}

int main(int argc, char** argv) {
  // Open MPI 4.0 has no windows once threads are asked for, so they are only if that part is first.
  const bool threaded = argc > 1 && strcmp(argv[1], "threads") == 0;
  int level = 0;
  MPI_Init_thread(&argc, &argv, threaded ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &level);
  MPI_Comm parent = MPI_COMM_NULL;
  MPI_Comm_get_parent(&parent);
  const bool ok = parent == MPI_COMM_NULL || talk_across(parent, true);
  const struct Ring world = ring_of(MPI_COMM_WORLD);
  for (int i = 1; i < argc; ++i) {
    run_part(argv[i], &world);
  }
  MPI_Finalize();
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
