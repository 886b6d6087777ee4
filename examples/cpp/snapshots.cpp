// Analyses snapshots that lie in separate arrays: through a reader, and then as a stream.
#include <cmath>
#include <cstdio>
#include <prinax.hpp>

int main() try {
    using prinax::Index;
    const Index n = 50, p = 20;
    std::vector<std::vector<double>> snapshots(n);
    for (Index t = 0; t < n; ++t) snapshots[t].assign(p, static_cast<double>(t));

    const prinax::Reader<double> x(n, p, [&](Index row, Index column, prinax::Block<double> block) {
        for (Index i = 0; i < block.rows(); ++i)
            std::copy_n(&snapshots[row + i][column], block.columns(), &block(i, 0));
    });
    const prinax::Model read = prinax::fit(x, {.components = 1});

    prinax::Stream stream(p);
    for (const std::vector<double>& snapshot : snapshots) stream.push_row(snapshot);
    const prinax::Model streamed = stream.solve({.components = 1});

    const double expected = p * n * (n + 1) / 12.0;
    for (const double variance : {read.variances()[0], streamed.variances()[0]}) {
        std::printf("variance %g\n", variance);
        if (std::abs(variance / expected - 1) > 1e-9) return 1;
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
