// A data file of any format, as the commands see it.
#pragma once

#include <functional>
#include <memory>

#include "base/batch.hpp"
#include "base/columns.hpp"
#include "base/library.hpp"

namespace cli {

class Source {
public:
    using MakeOptions = std::function<Options()>; // called once the variables are known
    using Visitor = std::function<void(Batch&)>;

    virtual ~Source() = default;

    // Call it at most once, and first. `revisit` says that visit() will follow.
    virtual Model fit(const MakeOptions& options, bool revisit) = 0;

    // Hands over all the rows in order, once. Sparse rows stay so unless `dense` is set.
    virtual void visit(bool dense, const Visitor& visitor) = 0;

    virtual const Columns& columns() const = 0;
    virtual Names notes() const = 0; // how it was read, for the user
};

// The first bytes tell the format.
std::unique_ptr<Source> open_source(const ReadSettings& settings);

// All the numbers in a file, row after row.
std::vector<double> read_vector(const std::string& path);

} // namespace cli
