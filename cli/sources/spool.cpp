#include "sources/spool.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/failure.hpp"

namespace cli {
namespace {

std::string temporary_folder() {
    const char* const folder = std::getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

[[noreturn]] void fail_spool() {
    const char* const cause = std::strerror(errno);
    fail("cannot keep the rows in {} for a second reading: {}. Set TMPDIR to a folder with room",
         temporary_folder(), cause);
}

std::shared_ptr<std::FILE> nameless_file() {
    std::string path = temporary_folder() + "/prinax-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) fail_spool();
    unlink(path.c_str());
    std::FILE* const file = fdopen(descriptor, "w+b");
    if (!file) fail_spool();
    return {file, std::fclose};
}

void write(std::FILE* file, const void* bytes, std::size_t count) {
    if (count > 0 && (std::fwrite(bytes, 1, count, file) != count || std::fflush(file) != 0))
        fail_spool();
}

} // namespace

void Spool::append(const void* bytes, std::size_t count) {
    if (!file_ && !has_room_for(count)) {
        file_ = nameless_file();
        write(file_.get(), held_.data(), held_.size());
        held_ = std::vector<char>();
    }
    const auto* const start = static_cast<const char*>(bytes);
    if (file_)
        write(file_.get(), start, count);
    else
        held_.insert(held_.end(), start, start + count);
    size_ += count;
}

void Spool::read(std::size_t offset, void* bytes, std::size_t count) const {
    if (!file_)
        std::copy_n(held_.data() + offset, count, static_cast<char*>(bytes));
    else if (pread(fileno(file_.get()), bytes, count, static_cast<off_t>(offset)) !=
             static_cast<ssize_t>(count))
        fail_spool();
}

} // namespace cli
