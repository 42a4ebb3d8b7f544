// An MPI program that says what each rank really has. Each argument is one question:
//
//   NAME       a parameter, read through MPI_T
//   $NAME      an environment variable
//   @cpus      how many processors the rank may run on
//   @host      the host's name
//   @names     the name of every parameter, one a line
//   @work      "ok" after a collective, a large message, a one-sided put and a file write
//   @spawn     "done" after a child process has answered the next question, a variable
//   @disorder  the reductions that are wrong for an operation that is not commutative
//   @abort     the last rank aborts with status 7
//
// Each answer is a line "RANK QUESTION=ANSWER".
#include <inttypes.h>
#include <mpi.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { longest = 4096, large_count = 1 << 20, abort_status = 7 };

static void answer_number(int rank, const char* name, MPI_Datatype type, const void* value) {
  intmax_t number = 0;
  if (type == MPI_C_BOOL) {
    number = *(const bool*)value;
  } else if (type == MPI_INT) {
    number = *(const int*)value;
  } else if (type == MPI_UNSIGNED) {
    number = *(const unsigned*)value;
  } else {
    number = *(const int64_t*)value;
  }
  printf("%d %s=%jd\n", rank, name, number);
}

static bool describe(int index, char* name, MPI_Datatype* type) {
  int length = longest;
  int no_text = 0;
  int unused = 0;
  MPI_T_enum choices = MPI_T_ENUM_NULL;
  return MPI_T_cvar_get_info(index, name, &length, &unused, type, &choices, NULL, &no_text, &unused,
                             &unused) == MPI_SUCCESS;
}

static void answer_parameter(int rank, const char* name) {
  int index = 0;
  int count = 0;
  char listed[longest];
  int64_t value[longest / sizeof(int64_t)] = {0};
  MPI_Datatype type = MPI_DATATYPE_NULL;
  MPI_T_cvar_handle handle = MPI_T_CVAR_HANDLE_NULL;
  if (MPI_T_cvar_get_index(name, &index) != MPI_SUCCESS || !describe(index, listed, &type) ||
      MPI_T_cvar_handle_alloc(index, NULL, &handle, &count) != MPI_SUCCESS ||
      MPI_T_cvar_read(handle, value) != MPI_SUCCESS) {
    printf("%d %s is unknown\n", rank, name);
    return;
  }
  if (type == MPI_CHAR) {
    printf("%d %s=%s\n", rank, name, (const char*)value);
  } else {
    answer_number(rank, name, type, value);
  }
  MPI_T_cvar_handle_free(&handle);
}

static void list_names(void) {
  int count = 0;
  MPI_T_cvar_get_num(&count);
  for (int index = 0; index < count; ++index) {
    char name[longest];
    MPI_Datatype type = MPI_DATATYPE_NULL;
    if (describe(index, name, &type)) {
      puts(name);
    }
  }
}

static bool work(int rank, int size) {
  const int next = (rank + 1) % size;
  const int previous = (rank + size - 1) % size;
  int sum = 0;
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);

  static int sent[large_count];
  static int received[large_count];
  sent[large_count - 1] = rank;
  MPI_Sendrecv(sent, large_count, MPI_INT, next, 0, received, large_count, MPI_INT, previous, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);

  int exposed = -1;
  MPI_Win window = MPI_WIN_NULL;
  MPI_Win_create(&exposed, sizeof exposed, sizeof exposed, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(&rank, 1, MPI_INT, next, 0, 1, MPI_INT, window);
  MPI_Win_fence(0, window);
  MPI_Win_free(&window);

  int stored = -1;
  MPI_File file = MPI_FILE_NULL;
  MPI_File_open(MPI_COMM_WORLD, "probe.dat", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_File_write_at_all(file, (MPI_Offset)sizeof rank * rank, &rank, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_sync(file);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_File_read_at(file, (MPI_Offset)sizeof rank * next, &stored, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);

  return sum == size * (size - 1) / 2 && received[large_count - 1] == previous &&
         exposed == previous && stored == next;
}

static void spawn(char* program, char* variable) {
  char* arguments[] = {"@child", variable, NULL};
  MPI_Comm child = MPI_COMM_NULL;
  MPI_Comm_spawn(program, arguments, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &child,
                 MPI_ERRCODES_IGNORE);
  MPI_Comm_disconnect(&child);
  puts("0 @spawn=done");
}

// Keeps the left operand, so a reduction in the right order gives rank 0's value.
static void keep_left(void* left, void* right, int* count, MPI_Datatype* type) {
  (void)type;
  memcpy(right, left, sizeof(int) * (size_t)*count);
}

static void answer_disorder(int rank) {
  enum { most_ranks = 16, kinds = 3 };
  int sent[most_ranks];
  int counts[most_ranks];
  int got[kinds][most_ranks] = {{0}};
  for (int i = 0; i < most_ranks; ++i) {
    sent[i] = rank;
    counts[i] = 1;
  }
  MPI_Op op = MPI_OP_NULL;
  MPI_Op_create(keep_left, false, &op);
  MPI_Allreduce(sent, got[0], most_ranks, MPI_INT, op, MPI_COMM_WORLD);
  MPI_Reduce(sent, got[1], most_ranks, MPI_INT, op, 0, MPI_COMM_WORLD);
  MPI_Reduce_scatter(sent, got[2], counts, MPI_INT, op, MPI_COMM_WORLD);
  MPI_Op_free(&op);
  MPI_Allreduce(MPI_IN_PLACE, got, kinds * most_ranks, MPI_INT, MPI_MAX, MPI_COMM_WORLD);

  const int zeros[most_ranks] = {0};
  const char* names[kinds] = {" allreduce", " reduce", " reduce_scatter"};
  for (int kind = 0; kind < kinds; ++kind) {
    names[kind] = memcmp(got[kind], zeros, sizeof zeros) == 0 ? "" : names[kind];
  }
  printf("%d @disorder=[%s%s%s ]\n", rank, names[0], names[1], names[2]);
}

static void answer(int rank, int size, const char* question) {
  if (question[0] == '$') {
    const char* value = getenv(question + 1);
    printf("%d %s%s%s\n", rank, question, value ? "=" : " is unset", value ? value : "");
  } else if (strcmp(question, "@cpus") == 0) {
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    printf("%d @cpus=%d\n", rank, CPU_COUNT(&cpus));
  } else if (strcmp(question, "@host") == 0) {
    char host[longest] = {0};
    gethostname(host, sizeof host - 1);
    printf("%d @host=%s\n", rank, host);
  } else if (strcmp(question, "@names") == 0) {
    list_names();
  } else if (strcmp(question, "@work") == 0) {
    printf("%d @work=%s\n", rank, work(rank, size) ? "ok" : "wrong");
  } else if (strcmp(question, "@disorder") == 0) {
    answer_disorder(rank);
  } else if (strcmp(question, "@abort") != 0) {
    answer_parameter(rank, question);
  } else if (rank == size - 1) {
    MPI_Abort(MPI_COMM_WORLD, abort_status);
  }
}

int main(int argc, char** argv) {
  int rank = 0;
  int size = 0;
  int threads = 0;
  if (argc == 3 && strcmp(argv[1], "@child") == 0) {
    const char* value = getenv(argv[2] + 1);
    printf("child %s=%s\n", argv[2], value ? value : "unset");
    (void)fflush(stdout);
  }
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Comm parent = MPI_COMM_NULL;
  MPI_Comm_get_parent(&parent);
  if (parent != MPI_COMM_NULL) {
    MPI_Comm_disconnect(&parent);
  } else if (argc == 3 && strcmp(argv[1], "@spawn") == 0) {
    spawn(argv[0], argv[2]);
    answer(rank, size, argv[2]);
  } else if (argc > 1) {
    // MPI_T opens every component, which takes time that a plain hello job does not.
    MPI_T_init_thread(MPI_THREAD_SINGLE, &threads);
    for (int i = 1; i < argc; ++i) {
      answer(rank, size, argv[i]);
      (void)fflush(stdout);
    }
    MPI_T_finalize();  // Open MPI 4.1 crashes if this comes after MPI_Finalize
  } else {
    printf("%d hello\n", rank);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
