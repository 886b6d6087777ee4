#include "base/error.hpp"

#include <cstdio>
#include <cstring>
#include <new>
#include <system_error>

namespace prinax {
namespace {

// Keeps as much as fits.
template <std::size_t size>
void copy_text(const char* text, char (&to)[size]) {
    std::snprintf(to, size, "%s", text);
}

Report plain_report(Fault fault, const char* sentence) {
    Report report;
    report.fault = fault;
    copy_text(sentence, report.from_zero);
    copy_text(sentence, report.from_one);
    return report;
}

} // namespace

ReportWriter::ReportWriter(Fault fault) {
    report_.fault = fault;
    from_zero_.imbue(std::locale::classic());
    from_one_.imbue(std::locale::classic());
}

Report::Extent ReportWriter::add_words(const char* words) {
    const auto start = static_cast<int>(from_one_.view().size());
    add(words);
    return {start, static_cast<int>(std::strlen(words))};
}

void ReportWriter::add(Reason reason) {
    if (report_.fields.reason == Reason::other) report_.fields.reason = reason;
}

void ReportWriter::add(Argument argument) {
    const Report::Extent extent = add_words(argument.words);
    if (report_.fields.argument[0] != 0) return;
    copy_text(argument.name, report_.fields.argument);
    report_.argument = extent;
}

void ReportWriter::add(Position position) {
    from_zero_ << position.from_zero;
    from_one_ << position.from_zero + 1;
    if (position.of == Position::Of::other) return;
    Index& field = position.of == Position::Of::row ? report_.fields.row : report_.fields.column;
    if (field < 0) field = position.from_zero;
}

void ReportWriter::add(SystemError error) {
    add(Reason::system);
    report_.fields.system_error = error.code;
    add(std::generic_category().message(error.code));
}

void ReportWriter::add(Advice advice) { report_.advice = add_words(advice.words); }

Report ReportWriter::finish() {
    copy_text(from_zero_.str().c_str(), report_.from_zero);
    copy_text(from_one_.str().c_str(), report_.from_one);
    return report_;
}

Report report_of_exception() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return error.report();
    } catch (const std::bad_alloc&) {
        return plain_report(Fault::memory, "out of memory");
    } catch (const std::exception& error) {
        return plain_report(Fault::internal, error.what());
    } catch (...) {
        return plain_report(Fault::internal, "an unknown exception");
    }
}

} // namespace prinax
