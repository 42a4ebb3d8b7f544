// The static build links these in place of start-up work that amca has no use for, and that every
// launch would pay for.

// Before GCC 13, each library that includes <iostream> builds std::cout and the whole C locale.
// amca never uses those streams, and the locale is still built when something needs it.
extern "C" void amca_skip_iostreams(void* /*init*/) {}

// Boost.Filesystem parses the kernel's version to choose among system calls, chiefly for copying
// files. Without an answer, it keeps to the portable ones.
extern "C" int amca_skip_uname(void* /*system*/) { return -1; }
