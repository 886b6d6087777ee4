// Prints the best times, in milliseconds, of the uses that time_calls.c describes.
#include <chrono>
#include <cstdio>
#include <prinax.hpp>
#include <random>

namespace {

using prinax::Index;

constexpr Index rows = 100'000, columns = 64, side = 250, whole = side + 2, times = 100;

void report(const char* name, const auto& use) {
    using Clock = std::chrono::steady_clock;
    auto best = Clock::duration::max();
    for (int repeat = 0; repeat < 5; ++repeat) {
        const auto start = Clock::now();
        use();
        best = std::min(best, Clock::now() - start);
    }
    std::printf("%s %.3f\n", name, std::chrono::duration<double, std::milli>(best).count());
}

} // namespace

int main() try {
    std::vector<double> data(rows * columns);
    std::minstd_rand generator;
    for (double& value : data) value = static_cast<double>(generator()) / std::minstd_rand::modulus;
    const auto from = [&](Index row, Index count) {
        return std::span(data).subspan(row * columns, count * columns);
    };
    const prinax::Options ten{.components = 10};
    prinax::Model model;

    report("rows", [&] {
        prinax::Stream stream(columns);
        for (Index row = 0; row < rows; ++row) stream.push_row(from(row, 1));
        model = stream.solve(ten);
    });
    report("batches", [&] {
        prinax::Stream stream(columns);
        for (Index row = 0; row < rows; row += 1000) stream.push({from(row, 1000), 1000, columns});
        model = stream.solve(ten);
    });
    const prinax::Reader<> field(times, side * side, [&](Index row, Index column, auto block) {
        double* to = block.data();
        const Index end = column + block.columns();
        for (Index t = row; t < row + block.rows(); ++t)
            for (Index point = column, length = 0; point < end; point += length) {
                const Index x = point % side, y = point / side;
                length = std::min(side - x, end - point);
                to = std::copy_n(&data[(t * whole + y + 1) * whole + x + 1], length, to);
            }
    });
    report("field", [&] { prinax::fit(field, ten); });
    report("diagnose", [&] {
        for (Index row = 0; row < rows; ++row) model.diagnose_row(from(row, 1));
    });
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
