// Runs a command and prints its peak memory in KiB and its page faults. A child's peak starts from
// its parent's, so the parent must be as small as this.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char** argv) {
  struct rusage usage;
  const pid_t child = argc > 1 ? fork() : -1;
  if (child == 0) {
    _exit(freopen("/dev/null", "w", stdout) ? execv(argv[1], argv + 1) : 1);
  }
  if (child < 0 || wait4(child, NULL, 0, &usage) != child) {
    return 1;
  }
  printf("%ld %ld", usage.ru_maxrss, usage.ru_minflt);
  return 0;
}
