// A launcher that does nothing, so that all that is timed is what stands in front of it.
int main(void) { return 0; }
