#include "sources/array.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace cli {
namespace {

struct Half {
    std::uint16_t bits;

    explicit operator double() const {
        const int exponent = (bits >> 10) & 31, fraction = bits & 1023;
        const double size = exponent == 0    ? std::ldexp(fraction, -24)
                            : exponent != 31 ? std::ldexp(fraction + 1024, exponent - 25)
                            : fraction == 0  ? HUGE_VAL
                                             : NAN;
        return bits >> 15 ? -size : size;
    }
};

struct Boolean {
    std::uint8_t byte;

    explicit operator double() const { return byte != 0 ? 1 : 0; }
};

// Converts the chosen elements of a row, whose elements are `step` bytes apart.
using Load = void (*)(const char* row, std::size_t step, std::span<const std::size_t> chosen,
                      bool swapped, double* out);

template <class T>
void load(const char* row, std::size_t step, std::span<const std::size_t> chosen, bool swapped,
          double* out) {
    for (const std::size_t j : chosen) {
        T value;
        auto* const own = reinterpret_cast<char*>(&value);
        std::memcpy(own, row + j * step, sizeof value);
        if (swapped) std::reverse(own, own + sizeof value);
        *out++ = static_cast<double>(value);
    }
}

struct Coding {
    char kind;
    std::size_t bytes;
    Load load;
    std::optional<prinax_type> type;
};

template <class T>
constexpr Coding coding(char kind, std::optional<prinax_type> type = {}) {
    return {kind, sizeof(T), load<T>, type};
}

const Coding* coding_of(const Element& element) {
    static constexpr Coding codings[] = {coding<Half>('f', PRINAX_FLOAT16),
                                         coding<float>('f', PRINAX_FLOAT32),
                                         coding<double>('f', PRINAX_FLOAT64),
                                         coding<long double>('f'),
                                         coding<std::int8_t>('i', PRINAX_INT8),
                                         coding<std::uint8_t>('u', PRINAX_UINT8),
                                         coding<std::int16_t>('i', PRINAX_INT16),
                                         coding<std::uint16_t>('u', PRINAX_UINT16),
                                         coding<std::int32_t>('i', PRINAX_INT32),
                                         coding<std::uint32_t>('u'),
                                         coding<std::int64_t>('i', PRINAX_INT64),
                                         coding<std::uint64_t>('u'),
                                         coding<Boolean>('b')};
    for (const Coding& coding : codings)
        if (coding.kind == element.kind && coding.bytes == element.bytes) return &coding;
    return nullptr;
}

} // namespace

bool Element::is_readable() const { return coding_of(*this) != nullptr; }

std::optional<prinax_type> Element::library_type() const {
    return swapped && bytes > 1 ? std::nullopt : coding_of(*this)->type;
}

Array::Array(std::vector<double> values, Index rows, Index columns, prinax_order order)
    : rows(rows), columns(columns), row_stride(order == PRINAX_ROW_MAJOR ? columns : 1),
      column_stride(order == PRINAX_ROW_MAJOR ? 1 : rows) {
    const auto held = std::make_shared<std::vector<double>>(std::move(values));
    data = reinterpret_cast<const char*>(held->data());
    owner = held;
}

void Array::transpose() {
    std::swap(rows, columns);
    std::swap(row_stride, column_stride);
    std::swap(row_names, column_names);
    notes.emplace_back("transposed");
}

void Array::copy(Index first, Index count, std::span<const std::size_t> chosen, double* out) const {
    const Load load = coding_of(element)->load;
    for (Index i = first; i < first + count; ++i, out += chosen.size())
        load(data + i * row_stride * element.bytes, column_stride * element.bytes, chosen,
             element.swapped, out);
}

} // namespace cli
