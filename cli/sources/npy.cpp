#include "sources/npy.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

#include "base/failure.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

using Shape = std::vector<Index>;

[[noreturn]] void reject_header() { reject("its .npy header is damaged"); }

// Removes the preamble and the header from `bytes`, and returns the header: a Python dictionary.
std::string_view take_header(std::string_view& bytes) {
    if (bytes.size() < 12) reject_header();
    const int version = static_cast<unsigned char>(bytes[6]);
    if (version < 1 || version > 3) reject("its .npy version is {}, and not 1, 2 or 3", version);
    const std::size_t start = version == 1 ? 10 : 12;
    std::size_t length = 0;
    for (std::size_t i = start; i-- > 8;)
        length = length << 8 | static_cast<unsigned char>(bytes[i]);
    if (length > bytes.size() - start) reject_header();
    const std::string_view header = bytes.substr(start, length);
    bytes.remove_prefix(start + length);
    return header;
}

// The header from the start of this key's value.
std::string_view value_of(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    const std::size_t start = header.find_first_not_of(": ", colon);
    if (start == std::string_view::npos) reject_header();
    return header.substr(start);
}

Element parse_element(std::string_view value) {
    if (value.starts_with('[')) reject("it holds records, and not an array of numbers");
    const std::string_view code = value.substr(1, value.find(value[0], 1) - 1);
    if (code.size() < 2) reject_header();
    Element element{code[1], 0,
                    code[0] == (std::endian::native == std::endian::little ? '>' : '<')};
    const char* const end = code.data() + code.size();
    if (std::from_chars(code.data() + 2, end, element.bytes).ptr != end || !element.is_readable())
        reject("its type is {}, which is not one of real numbers", cited(code));
    return element;
}

Shape parse_shape(std::string_view value) {
    if (!value.starts_with('(') || value.find(')') == std::string_view::npos) reject_header();
    Shape shape;
    for (value.remove_prefix(1);;) {
        value.remove_prefix(value.find_first_not_of(" ,L"));
        if (value[0] == ')') return shape;
        const auto [end, error] =
            std::from_chars(value.data(), value.data() + value.size(), shape.emplace_back());
        if (error != std::errc() || shape.back() < 0 || shape.size() > 64) reject_header();
        value.remove_prefix(end - value.data());
    }
}

// In Fortran order the flattened axes run the wrong way round, so such an array is copied.
Array with_columns_in_c_order(const Array& array, const Shape& shape) {
    std::vector<std::size_t> order = {0};
    std::size_t stride = 1;
    for (const Index extent : std::span(shape).subspan(1)) {
        std::vector<std::size_t> longer;
        for (const std::size_t start : order)
            for (Index i = 0; i < extent; ++i) longer.push_back(start + i * stride);
        order = std::move(longer);
        stride *= extent;
    }
    const std::size_t bytes = array.element.bytes, column_bytes = array.rows * bytes;
    const auto copy = std::make_shared<std::string>();
    for (const std::size_t j : order) copy->append(array.data + j * column_bytes, column_bytes);
    Array result = array;
    result.data = copy->data();
    result.owner = copy;
    return result;
}

} // namespace

Array read_npy(InputFile file, bool flatten) {
    const auto owner = std::make_shared<InputFile>(std::move(file));
    std::string_view bytes = owner->whole();
    const std::string_view header = take_header(bytes);
    const Shape shape = parse_shape(value_of(header, "shape"));
    const std::string_view order = value_of(header, "fortran_order");
    const bool fortran = order.starts_with("True");
    if (!fortran && !order.starts_with("False")) reject_header();

    Array array;
    array.element = parse_element(value_of(header, "descr"));
    std::string extents;
    for (const Index extent : shape)
        extents += (extents.empty() ? "" : " x ") + std::to_string(extent);
    if (shape.empty()) reject("it holds one number, and not a matrix");
    if (std::ranges::count(shape, 0) > 0) reject("it is empty: {}", extents);
    if (shape.size() > 2 && !flatten)
        reject("it has {} axes: {}. --flatten takes the first as rows and the rest as columns",
               shape.size(), extents);
    std::size_t needed = array.element.bytes;
    for (const Index extent : shape)
        if (__builtin_mul_overflow(needed, extent, &needed)) reject_header();
    if (needed != bytes.size())
        reject("it has {} bytes of data, but an array of {} takes {}", bytes.size(), extents,
               needed);

    array.owner = owner;
    array.data = bytes.data();
    array.rows = shape[0];
    array.columns = static_cast<Index>(needed / array.element.bytes) / array.rows;
    array.row_stride = fortran ? 1 : array.columns;
    array.column_stride = fortran ? array.rows : 1;
    const char kind = array.element.kind;
    const std::string type = fmt::format("{}{}",
                                         kind == 'f'   ? "float"
                                         : kind == 'i' ? "int"
                                                       : "uint",
                                         8 * array.element.bytes);
    array.notes = {fmt::format(".npy, {} of {}", extents, kind == 'b' ? "bool" : type)};
    // Any byte but 0 is True. If every True is 1, as it usually is, the library reads them in
    // place.
    if (kind == 'b' && std::ranges::all_of(bytes, [](unsigned char byte) { return byte <= 1; }))
        array.element.kind = 'u';
    return fortran && shape.size() > 2 ? with_columns_in_c_order(array, shape) : array;
}

} // namespace cli
