#include "cases.hpp"

namespace {

using namespace cases;
using prinax::Block, prinax::Index, prinax::Order, prinax::Reader, prinax::Status;

struct Interrupt {};

Reader<> b_reader(Order order) {
    const auto read = [x = b()](Index row, Index column, Block<double> block) {
        for (Index i = 0; i < block.rows(); ++i)
            for (Index j = 0; j < block.columns(); ++j) block(i, j) = x(row + i, column + j);
    };
    return {4, 3, read, order};
}

TEST(Reader, ServesEveryCallThatTakesAnInput) {
    for (const Order order : {Order::row_major, Order::column_major}) {
        Reader<> x = b_reader(order);
        x.set_resident(order == Order::row_major);
        expect_b(prinax::fit(x));
        EXPECT_TRUE(near(prinax::fit(b()).transform(x), b_scores()));
        EXPECT_TRUE(near(prinax::covariance(x), b().transpose() * b() / 3));
        EXPECT_NEAR(prinax::fit(b()).diagnose(x, {.components = 2}).q[3], 49, 1e-10);
        EXPECT_TRUE(near(prinax::fit(b()).project(x), b()));
        prinax::Stream stream(3);
        stream.push(x);
        expect_b(stream.solve());
    }
}

TEST(Reader, LendsItsOwnElements) {
    const Eigen::MatrixXf x = b().cast<float>();
    expect_b(prinax::fit(Reader<float>(4, 3,
                                       [&](Index row, Index column, Block<float> block) {
                                           block.lend(
                                               x.block(row, column, block.rows(), block.columns()));
                                       })),
             1e-3);
}

TEST(Reader, ItsExceptionComesOutOfTheCallOnce) {
    const Reader<> failing(4, 3, [](Index, Index, Block<double>) { throw Interrupt(); });
    EXPECT_THROW(prinax::fit(failing), Interrupt);
    EXPECT_THROW(prinax::fit(b()).transform(failing), Interrupt);
    expect_error(Status::io, "no such folder", [] { prinax::Model::load("no such folder/model"); });
}

TEST(Reader, TheErrorOfANestedCallComesOut) {
    const Reader<> x(4, 3,
                     [](Index, Index, Block<double>) { prinax::fit(b(), {.components = 9}); });
    expect_error(Status::argument, "components is 9", [&] { prinax::fit(x); });
}

TEST(Progress, OutlivesTheOptionsOfAWorkspace) {
    std::vector<int> passes;
    prinax::Workspace workspace({.progress = [&](int pass, double done) {
        passes.push_back(pass);
        return done >= 0 && done <= 1;
    }});
    expect_b(workspace.fit(b()));
    ASSERT_FALSE(passes.empty());
    EXPECT_EQ(passes.front(), 1);
}

TEST(Progress, CancelsOrThrows) {
    expect_error(Status::cancelled, "",
                 [] { prinax::fit(b(), {.progress = [](int, double) { return false; }}); });
    EXPECT_THROW(prinax::fit(b(), {.progress = [](int, double) -> bool { throw Interrupt(); }}),
                 Interrupt);
}

} // namespace
