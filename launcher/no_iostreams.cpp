// Before GCC 13, each library that includes <iostream> builds std::cout and the whole C locale at
// start-up, which every launch pays for. amca prints through stdio only, so the static build
// links this in place of std::ios_base::Init. The locale is still built when something needs it.
extern "C" void amca_skip_iostreams(void* /*init*/) {}
