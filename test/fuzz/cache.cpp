// The cache: as raw bytes, as damage to a good image, and as records under a right checksum.
#include "paramsets/catalog/catalog.hpp"
#include "paramsets/catalog/info_parser.hpp"
#include "test/fuzz/fuzz_target.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca;

namespace {

// Nothing if the image is found to be damaged.
std::optional<std::vector<Parameter>> read_all(const std::string& image) {
  try {
    const Catalog catalog(RecordStore([&](std::size_t offset, std::string& bytes) {
      return image.copy(bytes.data(), bytes.size(), std::min(offset, image.size()));
    }));
    static_cast<void>(catalog.find(std::nullopt, "btl"));
    static_cast<void>(catalog.components(Project::ompi, "btl").has("tcp"));
    static_cast<void>(catalog.projects());
    return test::parameters_of(catalog);
  } catch (const DamagedStore&) {
    return std::nullopt;
  }
}

}  // namespace

void fuzz(std::string_view input) {
  static const std::string good =
      RecordStore::image_of(catalog_records(parse_info(test::made_up_ompi_info(4))));
  static const auto truth = read_all(good);
  const std::string bytes(input);
  read_all(bytes);
  read_all(RecordStore::image_of(
      {{{"projects", bytes}, {"ompi:btl", bytes}, {"=btl", bytes}}, {bytes}}));
  read_all(RecordStore::image_of({{{"!summaries", bytes}}}));

  std::string damaged = good;
  damaged.replace(std::hash<std::string>()(bytes) % good.size(), bytes.size(), bytes);
  const auto read = read_all(damaged);
  require(!read || read == truth);
}
