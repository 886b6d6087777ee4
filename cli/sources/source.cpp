#include "sources/source.hpp"

#include "base/failure.hpp"
#include "sources/array_source.hpp"
#include "sources/matrix_market.hpp"
#include "sources/npy.hpp"
#include "sources/sparse_source.hpp"
#include "sources/text_source.hpp"
#include "sources/transposed_text.hpp"

namespace cli {

std::unique_ptr<Source> open_source(const ReadSettings& settings) {
    InputFile file(settings.path);
    if (file.starts_with(npy_signature))
        return array_source(read_npy(std::move(file), settings.flatten), settings);
    if (file.starts_with(matrix_market_signature)) {
        auto matrix = read_matrix_market(std::move(file), settings.text.encoding);
        if (Array* const dense = std::get_if<Array>(&matrix))
            return array_source(std::move(*dense), settings);
        return sparse_source(std::get<Triplets>(std::move(matrix)), settings);
    }
    if (settings.transpose) return transposed_text_source(std::move(file), settings);
    return text_source(std::move(file), settings);
}

std::vector<double> read_vector(const std::string& path) {
    ReadSettings settings;
    settings.path = path;
    settings.flatten = true;
    settings.selection.columns = {":"};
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
