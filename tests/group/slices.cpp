// The offsets here are those of docs/format.md.
#include "group/slices.hpp"

#include <cstring>
#include <utility>

#include "../../lib/io/crc32.hpp"

namespace tests {
namespace {

constexpr Size length_at = 16, columns_at = 32, components_at = 40, names_at = 48;
constexpr Size whole_columns_at = 64, first_column_at = 72, slice_at = 100, arrays_at = 184;
constexpr Size column_arrays = 7, component_arrays = 3;

Size size_at(const Bytes& bytes, Size offset) {
    Size value = 0;
    std::memcpy(&value, &bytes.at(offset), sizeof value);
    return value;
}

template <class T>
void put(Bytes& bytes, Size offset, T value) {
    std::memcpy(&bytes.at(offset), &value, sizeof value);
}

class Joiner {
public:
    explicit Joiner(const std::vector<Bytes>& slices) : slices_(slices), next_(slices.size()) {}

    void shared(Size bytes) {
        const auto first = take(0, bytes);
        whole.insert(whole.end(), first.begin(), first.end());
        for (Size rank = 1; rank < std::ssize(slices_); ++rank)
            if (!std::ranges::equal(take(rank, bytes), first))
                throw std::runtime_error("the slices differ before byte " +
                                         std::to_string(next_[0]));
    }

    // Each slice has `width` bytes for each of the items that it counts at this offset.
    void own(Size width, Size count_at = columns_at) {
        for (Size rank = 0; rank < std::ssize(slices_); ++rank) {
            const auto part = take(rank, width * size_at(slices_[rank], count_at));
            whole.insert(whole.end(), part.begin(), part.end());
        }
    }

    // Leaves zeros.
    void skip(Size bytes) {
        for (Size& next : next_) next += bytes;
        whole.resize(whole.size() + bytes);
    }

    Bytes whole;

private:
    std::span<const std::uint8_t> take(Size rank, Size bytes) {
        return std::span(slices_[rank])
            .subspan(std::exchange(next_[rank], next_[rank] + bytes), bytes);
    }

    const std::vector<Bytes>& slices_;
    std::vector<Size> next_;
};

} // namespace

Bytes joined(const std::vector<Bytes>& slices) {
    const Size k = size_at(slices[0], components_at);
    Joiner joiner(slices);
    for (const Size own : {length_at, columns_at, names_at, first_column_at}) {
        joiner.shared(own - std::ssize(joiner.whole));
        joiner.skip(8);
    }
    joiner.shared(arrays_at - std::ssize(joiner.whole));
    for (Size array = 0; array < column_arrays; ++array) joiner.own(8);
    joiner.shared(8 * k * component_arrays);
    for (Size axis = 0; axis < k; ++axis) joiner.own(8);
    joiner.own(1);
    joiner.shared(k);
    const Size before_names = std::ssize(joiner.whole);
    joiner.own(1, names_at);

    Bytes& whole = joiner.whole;
    const Size end = std::ssize(whole);
    put(whole, length_at, end + 4);
    put(whole, columns_at, size_at(whole, whole_columns_at));
    put(whole, names_at, end - before_names);
    put(whole, slice_at, std::int32_t{0});
    prinax::Crc32 checksum;
    checksum.add(whole);
    whole.resize(end + 4);
    put(whole, end, checksum.value());
    return whole;
}

} // namespace tests
