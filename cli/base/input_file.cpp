#include "base/input_file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

#include "base/failure.hpp"
#include "base/progress.hpp"

namespace cli {

InputFile::InputFile(const std::string& path) {
    std::FILE* const file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
    if (!file) reject("cannot open it: {}", std::strerror(errno));
    file_.reset(file, std::fclose);
    struct stat status = {};
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) && std::ftell(file) == 0)
        size_ = status.st_size;
    std::string head;
    read(head, 16);
    head_ = std::move(head);
}

bool InputFile::read(std::string& bytes, std::size_t count) {
    const std::size_t before = bytes.size();
    bytes += head_;
    head_.clear();
    const std::size_t start = bytes.size();
    bytes.resize(start + count);
    const std::size_t got = std::fread(bytes.data() + start, 1, count, file_.get());
    if (std::ferror(file_.get())) reject("cannot read it: {}", std::strerror(errno));
    bytes.resize(start + got);
    position_ += got;
    if (size_ > 0)
        show_progress("reading", static_cast<double>(position_) / static_cast<double>(size_));
    else
        show_progress(fmt::format("reading: {} MB", position_ / 1'000'000));
    return bytes.size() > before;
}

std::string_view InputFile::whole() {
    if (size_ == 0) {
        const auto bytes = std::make_shared<std::string>();
        while (read(*bytes, 1 << 20)) {
        }
        whole_ = {bytes, bytes->data()};
        return *bytes;
    }
    void* const start = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, fileno(file_.get()), 0);
    if (start == MAP_FAILED) reject("cannot map it: {}", std::strerror(errno));
    whole_.reset(static_cast<const char*>(start),
                 [start, size = size_](const char*) { munmap(start, size); });
    return {whole_.get(), size_};
}

} // namespace cli
