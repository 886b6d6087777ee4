// A dense matrix that is whole in memory or mapped, in the type and byte order of its file.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/settings.hpp"

namespace cli {

struct Element {
    char kind = 'f'; // as in NumPy: 'f'loat, 'i'nteger, 'u'nsigned or 'b'oolean
    std::size_t bytes = 8;
    bool swapped = false;

    bool is_readable() const;
    std::optional<prinax_type> library_type() const; // if the library reads it as it is
};

struct Array {
    std::shared_ptr<const void> owner;
    const char* data = nullptr;
    Element element;
    Index rows = 0, columns = 0, row_stride = 0, column_stride = 0; // strides count elements
    Names row_names, column_names;                                  // or none
    Names notes;

    Array() = default;
    Array(std::vector<double> values, Index rows, Index columns, prinax_order order);

    void transpose();

    // Writes `count` rows of the chosen columns, from row `first` on, in C order.
    void copy(Index first, Index count, std::span<const std::size_t> chosen, double* out) const;
};

} // namespace cli
