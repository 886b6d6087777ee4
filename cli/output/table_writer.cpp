#include "output/table_writer.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/container.hpp"
#include "output/escape.hpp"

namespace cli {
namespace {

// Version 1.0, padded so that the data start at byte 128.
std::string npy_header(Index rows, Index columns) {
    constexpr char length = 118;
    const std::string fields =
        fmt::format("{{'descr': '{}f8', 'fortran_order': False, 'shape': ({}, {}), }}",
                    std::endian::native == std::endian::little ? '<' : '>', rows, columns);
    return std::string(npy_signature).append({1, 0, length, 0}) + fields +
           std::string(length - 1 - fields.size(), ' ') + '\n';
}

} // namespace

TableWriter::TableWriter(Output& output, Names label_names, const Names& value_names)
    : output_(output), header_(std::move(label_names)), columns_(std::ssize(value_names)) {
    header_.insert(header_.end(), value_names.begin(), value_names.end());
}

void TableWriter::add(Index rows, std::span<const std::string> labels,
                      std::span<const double> values) {
    rows_ += rows;
    if (output_.format() == FileFormat::npy)
        return values_.append(values.data(), values.size_bytes());
    if (!header_.empty()) write_text(1, std::exchange(header_, {}), {});
    write_text(rows, labels, values);
}

void TableWriter::write_text(Index rows, std::span<const std::string> labels,
                             std::span<const double> values) {
    const std::size_t words = labels.size() / rows, numbers = values.size() / rows;
    const bool tabs = output_.format() == FileFormat::tsv;
    const char delimiter = tabs ? '\t' : ',';
    std::string text;
    std::array<char, 32> digits{};
    for (Index i = 0; i < rows; ++i) {
        for (const std::string& label : labels.subspan(i * words, words))
            text.append(tabs ? for_tsv(label) : for_csv(label)).push_back(delimiter);
        for (const double value : values.subspan(i * numbers, numbers)) {
            if (!std::isnan(value))
                text.append(digits.data(),
                            std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
            text.push_back(delimiter);
        }
        text.back() = '\n';
    }
    output_.write(text);
}

void TableWriter::finish() {
    if (output_.format() != FileFormat::npy) return;
    output_.write(npy_header(rows_, columns_));
    std::string block;
    for (std::size_t done = 0; done < values_.size(); done += block.size()) {
        block.resize(std::min<std::size_t>(values_.size() - done, 1 << 20));
        values_.read(done, block.data(), block.size());
        output_.write(block);
    }
}

} // namespace cli
