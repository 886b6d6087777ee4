// A caller's block reader over an Array, which notes what it is asked for.
#pragma once

#include <functional>

#include "support/api.hpp"

namespace tests {

struct Request {
    Size row;
    Size column;
    Size rows;
    Size columns;
};

class Reader {
public:
    // The manners are the two orders, each with blocks that are filled in and then with blocks that
    // are pointed at a copy, which lasts only until the next request. Any number picks one.
    static constexpr Size manners = 4;
    Reader(Array x, Size manner);
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    View view();

    std::vector<Request> requests;

    // If set, it has the last word on each block, and gives the reader's status.
    std::function<int32_t(prinax_view& block)> meddle;

private:
    int32_t read(Size row, Size column, prinax_view& block);

    Array x_;
    prinax_order order_;
    bool points_;
    Array copy_{0, 0};
};

} // namespace tests
