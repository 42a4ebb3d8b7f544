#include "launcher/rank/tune/collective_call.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace amca::rank {
namespace {

// The arguments have exactly the types of mpi.h, so they give the function's type.
template <typename... Arguments>
void invoke(Symbol symbol, Arguments... arguments) {
  int (*function)(Arguments...) = symbol;
  function(arguments...);
}

}  // namespace

void Side::add_block(int length) {
  offsets.push_back(static_cast<int>(total_length()));
  counts.push_back(length);
}

std::size_t Side::total_length() const {
  return static_cast<std::size_t>(counts.empty() ? 0 : offsets.back() + counts.back());
}

void CollectiveCall::operator()() const {
  using tune::Signature;
  switch (collective.signature) {
    case Signature::barrier:
      return invoke(function, communicator);
    case Signature::bcast:
      return invoke(function, send.data, send.count, send.type, root, communicator);
    case Signature::allreduce:
      return invoke(function, send.data, receive.data, send.count, send.type, operation,
                    communicator);
    case Signature::reduce:
      return invoke(function, send.data, receive.data, send.count, send.type, operation, root,
                    communicator);
    case Signature::reduce_scatter:
      return invoke(function, send.data, receive.data, send.counts.data(), send.type, operation,
                    communicator);
    case Signature::allgather:
      return invoke(function, send.data, send.count, send.type, receive.data, receive.count,
                    receive.type, communicator);
    case Signature::gather:
      return invoke(function, send.data, send.count, send.type, receive.data, receive.count,
                    receive.type, root, communicator);
    case Signature::allgatherv:
      return invoke(function, send.data, send.count, send.type, receive.data, receive.counts.data(),
                    receive.offsets.data(), receive.type, communicator);
    case Signature::alltoallv:
      return invoke(function, send.data, send.counts.data(), send.offsets.data(), send.type,
                    receive.data, receive.counts.data(), receive.offsets.data(), receive.type,
                    communicator);
  }
}

Symbol function_of(const tune::TunedCollective& collective, const Library& library) {
  std::string name(collective.name);
  name.front() = static_cast<char>(std::toupper(name.front()));
  return library.symbol("MPI_" + name);
}

void Buffers::reserve(std::size_t elements) {
  send.resize(std::max(send.size(), elements));
  receive.resize(send.size());
}

}  // namespace amca::rank
