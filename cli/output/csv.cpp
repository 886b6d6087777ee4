#include "output/csv.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "output/escape.hpp"

namespace cli {

void write_csv_header(Output& output, const Names& names) { write_csv_rows(output, 1, names, {}); }

void write_csv_rows(Output& output, Index rows, std::span<const std::string> labels,
                    std::span<const double> values) {
    const std::size_t words = labels.size() / rows, numbers = values.size() / rows;
    std::string text;
    std::array<char, 32> digits{};
    for (Index i = 0; i < rows; ++i) {
        for (const std::string& label : labels.subspan(i * words, words))
            text.append(for_csv(label)).push_back(',');
        for (const double value : values.subspan(i * numbers, numbers)) {
            if (!std::isnan(value))
                text.append(digits.data(),
                            std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
            text.push_back(',');
        }
        text.back() = '\n';
    }
    output.write(text);
}

void write_loadings(Output& output, const Model& model, const Names& variables) {
    const Index k = prinax_model_components(model.get()), p = std::ssize(variables);
    Names header = {"column"};
    for (Index c = 0; c < k; ++c) header.push_back(component_name(c));
    write_csv_header(output, header);
    const double* const axes = prinax_model_axes(model.get());
    std::vector<double> row(k);
    for (Index j = 0; j < p; ++j) {
        for (Index c = 0; c < k; ++c) row[c] = axes[c * p + j];
        write_csv_rows(output, 1, {&variables[j], 1}, row);
    }
}

} // namespace cli
