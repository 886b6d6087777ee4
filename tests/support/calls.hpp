// A valid call of every fallible function in prinax.h, and of a fit on every route and source. The
// tests of hosts and of failures make all of them, so a new function is added here once.
#pragma once

#include <functional>

#include "support/sparse.hpp"
#include "support/stream.hpp"

namespace tests {

// What the calls read. Any number of threads may share it.
struct CallInputs {
    CallInputs();

    Array tall, wide, single, pixels, square, tiny, holed;
    std::vector<double> row_weights, column_weights;
    std::vector<const char*> names;
    Sparse counts, diagonal;
    View counts_view, diagonal_view;
    Model model, gappy_model;
    Array scores, covariance, axes, rotation;
    Stream stream;
    Bytes saved_model, saved_stream;

    // Of `square`. A slice has all the columns, as in a group of one; the halves have half each.
    Options bounded_settings;
    Stream bounded;
    Bytes saved_bounded, saved_stream_slice;
    Model model_slice;
    std::array<Model, 2> model_halves;
    std::array<Stream, 2> stream_halves;
};

// The calls, with all that they write to. Only the library does floating-point arithmetic in them,
// and only the library allocates in run().
class Calls {
public:
    struct Call {
        std::string name; // of the function without its prefix, then after a space of the case
        std::function<prinax_status()> run;
        Settings settings = {};
    };

    Calls(const CallInputs& inputs, int threads);
    Calls(const Calls&) = delete;
    Calls& operator=(const Calls&) = delete;
    ~Calls();

    const std::vector<Call>& all() const { return all_; }

    // Makes new handles and blank outputs for this call, and frees them.
    void prepare(const Call& call);
    void clear();

    // Every bit of the handles that a call could set or change, and of the outputs.
    Bytes handles() const;
    Bytes outputs() const;

    // Makes every call, and gives the bits of each.
    std::vector<Bytes> outcome();

private:
    void add_options();
    void add_fits();
    void add_streams();
    void add_applications();
    void add_files();
    void add_groups();
    void add_slices();
    View out(Size rows, Size columns);

    const CallInputs& in_;
    int threads_;
    std::string folder_, model_path_, stream_path_;
    std::vector<Call> all_;
    std::vector<double> outputs_;
    Options options_;
    Workspace workspace_;
    Stream stream_;
    const prinax_model* borrowed_ = nullptr;
    prinax_model* made_model_ = nullptr;
    prinax_stream* made_stream_ = nullptr;
    prinax_options* made_options_ = nullptr;
    prinax_workspace* made_workspace_ = nullptr;
};

} // namespace tests
