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

    // It may be called again, with other options. `every_row` says what visit() must then give.
    virtual Model fit(const MakeOptions& options, bool every_row) = 0;

    // Hands over the rows in order: once, or after a fit any number of times. Sparse rows stay so
    // unless `dense` is set. After a fit that did not ask for every row, it may give only those
    // that are extreme in some column.
    virtual void visit(bool dense, const Visitor& visitor) = 0;

    // After a fit, the whole table where it lies, which spares a pass the copying of visit(). There
    // is none for float16, or with labels, weights or a fill value.
    virtual std::optional<prinax_view> in_place() const { return {}; }

    virtual bool is_sparse() const { return false; }
    virtual const Columns& columns() const = 0;
    virtual Names notes() const = 0; // how it was read, for the user
};

// The first bytes tell the format. Several files are the rows of one table.
std::unique_ptr<Source> open_source(const ReadSettings& settings);

// All the numbers in a file, row after row.
std::vector<double> read_vector(const std::string& path);

} // namespace cli
