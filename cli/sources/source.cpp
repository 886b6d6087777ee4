#include "sources/source.hpp"

#include "base/container.hpp"
#include "base/failure.hpp"
#include "base/words.hpp"
#include "sources/array_source.hpp"
#include "sources/matrix_market.hpp"
#include "sources/npy.hpp"
#include "sources/sparse_source.hpp"
#include "sources/text_source.hpp"
#include "sources/transposed_text.hpp"

namespace cli {
namespace {

using Matrix = std::variant<Array, Triplets>;

// Each file's matrix, which must have the kind and the columns of the first.
std::vector<Matrix> read_matrices(InputFile first, const ReadSettings& settings) {
    const Container container = container_of(first);
    const auto shape_of = [](const Matrix& matrix) {
        return std::pair(matrix.index(),
                         std::visit([](const auto& m) { return m.columns; }, matrix));
    };
    std::vector<Matrix> parts;
    for (const std::string& path : settings.paths)
        blaming(shown_name(path), [&] {
            const InputFile file = parts.empty() ? first : open_part(path, container);
            parts.push_back(container == Container::npy ? read_npy(file, settings.flatten)
                                                        : read_matrix_market(file, settings));
            const auto [kind, columns] = shape_of(parts.back());
            if (kind != parts[0].index()) reject("one file is sparse, and another dense");
            if (columns != shape_of(parts[0]).second)
                reject("it has {}, but the first file has {}", counted(columns, "column"),
                       shape_of(parts[0]).second);
        });
    return parts;
}

template <class Part>
std::vector<Part> all_of_kind(std::vector<Matrix> matrices) {
    std::vector<Part> parts;
    parts.reserve(matrices.size());
    for (Matrix& matrix : matrices) parts.push_back(std::get<Part>(std::move(matrix)));
    return parts;
}

} // namespace

std::unique_ptr<Source> open_source(const ReadSettings& settings) {
    if (settings.transpose && settings.paths.size() > 1) fail("--transpose takes one file");
    return blaming(shown_name(settings.paths[0]), [&] {
        InputFile file(settings.paths[0]);
        if (container_of(file) == Container::text)
            return settings.transpose ? transposed_text_source(std::move(file), settings)
                                      : text_source(std::move(file), settings);
        if (!settings.selection.exclude_rows.empty())
            reject("it is not text, so its rows have no labels for --exclude-row");
        std::vector<Matrix> parts = read_matrices(std::move(file), settings);
        return std::holds_alternative<Array>(parts[0])
                   ? array_source(all_of_kind<Array>(std::move(parts)), settings)
                   : sparse_source(all_of_kind<Triplets>(std::move(parts)), settings);
    });
}

std::vector<double> read_vector(const std::string& path) {
    ReadSettings settings;
    settings.paths = {path};
    settings.flatten = true;
    settings.selection.columns = {":"};
    settings.selection.all_rows = true;
    settings.gaps.cure = "Every value is needed";
    std::vector<double> values;
    blaming(path, [&] {
        open_source(settings)->visit(true, [&](const Batch& batch) {
            values.insert(values.end(), batch.values.begin(), batch.values.end());
        });
    });
    return values;
}

} // namespace cli
