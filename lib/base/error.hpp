// The exception that every layer throws, and that the C API turns into a status, a sentence and
// fields. A sentence is printed from parts, and the typed parts below also fill the fields:
//
//     fail(Fault::data, Reason::gap, Argument("x"), " holds NaN at row ", at_row(i));
#pragma once

#include <cstdint>
#include <exception>
#include <locale>
#include <sstream>
#include <string>

#include "base/index.hpp"

namespace prinax {

// In the order of the C API's status codes.
enum class Fault {
    argument = 1,
    data,
    memory,
    solver,
    environment,
    io,
    format,
    internal,
    cancelled
};

// Numbered as in the C API, which describes each. As a part it prints nothing.
enum class Reason : std::int32_t {
    other,
    null_pointer,
    out_of_range,
    shape,
    gap,
    infinite,
    overflow,
    too_few_rows,
    too_many_gaps,
    too_many_components,
    unsuited_rule,
    no_convergence,
    system,
    newer_format
};

// The argument or option at fault: its name in prinax.h, and the sentence's words for it.
struct Argument {
    Argument(const char* name, const char* words = nullptr)
        : name(name), words(words ? words : name) {}

    const char* name;
    const char* words;
};

// An index in a sentence, which C counts from 0 and Fortran from 1.
struct Position {
    enum class Of : std::uint8_t { other, row, column };
    Index from_zero;
    Of of = Of::other;
};

constexpr Position at_row(Index i) { return {i, Position::Of::row}; }
constexpr Position at_column(Index j) { return {j, Position::Of::column}; }

// An errno. It prints as the system describes it, and sets Reason::system.
struct SystemError {
    int code;
};

// A cure that names options, which a program whose options have other names will replace.
struct Advice {
    const char* words;
};

// As prinax_error_fields. The first part of each kind fills its field.
struct ErrorFields {
    Reason reason = Reason::other;
    std::int32_t system_error = 0;
    Index row = -1;
    Index column = -1;
    char argument[32] = {};
};

// An error in plain arrays, which need no memory when there is none and can travel between ranks.
struct Report {
    struct Extent {
        int start = 0, length = 0;
    };

    Fault fault = Fault::internal;
    ErrorFields fields;
    Extent argument, advice; // where from_one has them
    char from_zero[1024] = {};
    char from_one[1024] = {};
};

// Of the exception being handled.
Report report_of_exception() noexcept;

// Builds a report from the parts of its sentence.
class ReportWriter {
public:
    explicit ReportWriter(Fault fault);

    template <class Printable>
    void add(const Printable& part) {
        from_zero_ << part;
        from_one_ << part;
    }
    void add(Reason reason);
    void add(Argument argument);
    void add(Position position);
    void add(SystemError error);
    void add(Advice advice);

    Report finish();

private:
    Report::Extent add_words(const char* words);

    Report report_;
    std::ostringstream from_zero_, from_one_;
};

class Error : public std::exception {
public:
    explicit Error(const Report& report) : report_(report) {}

    template <class... Parts>
    explicit Error(Fault fault, const Parts&... parts) {
        ReportWriter writer(fault);
        (writer.add(parts), ...);
        report_ = writer.finish();
    }

    const Report& report() const noexcept { return report_; }
    Fault fault() const noexcept { return report_.fault; }
    const char* what() const noexcept override { return report_.from_zero; }

private:
    Report report_;
};

// Out of line and cold, so that a check costs its caller one branch.
template <class... Parts>
// NOLINTNEXTLINE(performance-unnecessary-value-param): by value, string literals share one instance
[[noreturn, gnu::cold, gnu::noinline]] void fail(Fault fault, Parts... parts) {
    throw Error(fault, parts...);
}

} // namespace prinax
