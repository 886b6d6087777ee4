// Any bytes are either rows or a refusal, in the command's reader for PRINAX_FUZZED_FORMAT.
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <utility>

#include "base/container.hpp"
#include "base/failure.hpp"
#include "sources/matrix_market.hpp"
#include "sources/source.hpp"

namespace {

using namespace cli;

void require(bool holds) {
    if (!holds) std::abort();
}

std::string_view signature() {
    const std::string_view format = PRINAX_FUZZED_FORMAT;
    return format == "npy" ? npy_signature : format == "text" ? "" : matrix_market_signature;
}

std::string path_holding(std::string_view bytes) {
    static const int file = memfd_create("input", 0);
    require(ftruncate(file, 0) == 0 &&
            pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes));
    return "/proc/self/fd/" + std::to_string(file);
}

ReadSettings settings_for(std::size_t bits) {
    const auto bit = [&](int number) { return (bits >> number & 1) != 0; };
    ReadSettings settings;
    settings.threads = 1;
    settings.gaps.allowed = bit(0);
    settings.flatten = bit(1);
    settings.transpose = bit(2) && bit(3);
    if (bit(4) && bit(5)) settings.text.header = bit(6);
    if (bit(7) && bit(8)) settings.text.footer = 1;
    if (bit(9) && bit(10)) settings.text.encoding = bit(11) ? "utf-16" : "cp1252";
    if (bit(12) && bit(13)) settings.selection.weights = "1";
    if (bit(14) && bit(15)) settings.selection.columns = {"2:"};
    if (bit(16) && bit(17)) settings.text.decimal = ',';
    if (bit(18) && bit(19)) settings.text.units = true;
    if (bit(20) && bit(21)) settings.text.skip = 1;
    if (bit(22) && bit(23)) settings.text.comments = {"%", "@"};
    if (bit(24) && bit(25) && bit(26)) settings.selection.exclude_rows = {"1"};
    return settings;
}

// A few bytes may rightly declare a sparse matrix that takes seconds to hand over.
bool is_long_and_sparse(const ReadSettings& settings) {
    InputFile file(settings.paths[0]);
    if (!file.head().starts_with(matrix_market_signature)) return false;
    const auto matrix = read_matrix_market(std::move(file), settings);
    const Triplets* const sparse = std::get_if<Triplets>(&matrix);
    return sparse && std::max(sparse->rows, sparse->columns) > 300;
}

} // namespace

// ASan sees a read past the end of a heap block, but not one within a mapping's last page. The
// sanitizers' own mappings are anonymous.
// NOLINTBEGIN(*-reserved-identifier): the linker's --wrap chooses these names
extern "C" void* __real_mmap(void*, std::size_t, int, int, int, off_t);
extern "C" int __real_munmap(void*, std::size_t);
static void* mapped_copy = nullptr;

extern "C" void* __wrap_mmap(void* at, std::size_t size, int access, int flags, int file,
                             off_t from) {
    if (file < 0) return __real_mmap(at, size, access, flags, file, from);
    mapped_copy = std::malloc(size);
    require(pread(file, mapped_copy, size, from) == static_cast<ssize_t>(size));
    return mapped_copy;
}

extern "C" int __wrap_munmap(void* start, std::size_t size) {
    if (start != mapped_copy) return __real_munmap(start, size);
    std::free(std::exchange(mapped_copy, nullptr));
    return 0;
}
// NOLINTEND(*-reserved-identifier)

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (!bytes.starts_with(signature())) return -1;
    ReadSettings settings = settings_for(std::hash<std::string_view>()(bytes));
    settings.paths.assign(size % 8 == 0 && !settings.transpose ? 2 : 1, path_holding(bytes));
    try {
        if (is_long_and_sparse(settings)) return 0;
        const auto source = open_source(settings);
        source->visit(true, [&](const Batch& batch) {
            const Columns& columns = source->columns();
            require(std::ssize(batch.values) == batch.rows * std::ssize(columns.variables));
            require(std::ssize(batch.labels) == batch.rows * std::ssize(columns.labels));
            if (!settings.gaps.allowed && !columns.weight)
                require(std::ranges::none_of(batch.values, [](double x) { return std::isnan(x); }));
        });
    } catch (const Failure& refusal) {
        require(*refusal.what() != '\0');
    }
    return 0;
}
