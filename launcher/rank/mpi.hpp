#pragma once

#include <string>

namespace amca::rank {

// Each of Open MPI's handles (a communicator, a datatype, an operation) is an object's address.
using Handle = void*;

// An address in libmpi, which becomes whatever kind of pointer it is assigned to.
struct Symbol {
  void* address;

  template <typename Target>
  operator Target*() const {
    return reinterpret_cast<Target*>(address);
  }
};

// Open MPI's library, loaded for the rest of the process's life.
class Library {
 public:
  // Searches as for a program that mpicc linked: LD_LIBRARY_PATH, then the folder of `path`, then
  // the system's folders. Throws std::runtime_error.
  explicit Library(const std::string& path);

  // Throws std::runtime_error if there is no such symbol.
  [[nodiscard]] Symbol symbol(const std::string& name) const;

  // Null if there is no such symbol.
  [[nodiscard]] Symbol find(const std::string& name) const;

  // The file that was loaded.
  [[nodiscard]] std::string path() const;

 private:
  void* handle_ = nullptr;
};

// The calls that every mode needs, with mpi.h's signatures. A mode binds others in the same way. An
// error in any of them aborts the job, as is MPI's default.
struct Mpi {
  const Library& library;

  Handle world = library.symbol("ompi_mpi_comm_world");
  Handle byte = library.symbol("ompi_mpi_byte");

  int (*init)(int* argc, char*** argv) = library.symbol("MPI_Init");
  int (*finalize)() = library.symbol("MPI_Finalize");
  int (*comm_rank)(Handle communicator, int* rank) = library.symbol("MPI_Comm_rank");
  int (*comm_size)(Handle communicator, int* size) = library.symbol("MPI_Comm_size");
  int (*send)(const void* data, int count, Handle type, int to, int tag,
              Handle communicator) = library.symbol("MPI_Send");
  int (*recv)(void* data, int count, Handle type, int from, int tag, Handle communicator,
              void* status) = library.symbol("MPI_Recv");

  // In MPI_COMM_WORLD.
  [[nodiscard]] int rank() const;
  [[nodiscard]] int size() const;
};

}  // namespace amca::rank
