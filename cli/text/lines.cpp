#include "text/lines.hpp"

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/failure.hpp"
#include "base/words.hpp"

namespace cli {
namespace {

constexpr std::size_t read_bytes = 1 << 18; // small enough to stay in cache

iconv_t open_converter(const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.empty() ? "UTF-8" : encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        fail("--encoding {} is unknown; `iconv -l` lists the names", cited(encoding));
    return converter;
}

bool is_ascii(std::string_view bytes) {
    unsigned char bits = 0;
    for (const char byte : bytes) bits |= byte;
    return bits < 0x80;
}

} // namespace

Lines::Lines(InputFile file, std::string encoding, Index skip)
    : file_(std::move(file)), encoding_(std::move(encoding)),
      converter_(open_converter(encoding_), iconv_close), skip_(skip) {
    while (number_ < skip)
        if (!next()) reject("it has only {}, and --skip is {}", counted(number_, "line"), skip);
}

void Lines::reject_bytes() const {
    if (!encoding_.empty())
        reject("line {} is not text in {}. Check --encoding", number_ + 1, encoding_);
    reject("line {} is not UTF-8 text. If it is text, name its encoding, as in --encoding {}",
           number_ + 1, undecoded_.find('\0') == std::string::npos ? "cp1252" : "utf-16");
}

// In UTF-16 every other byte of a number is NUL. Instruments pad their titles with runs of them.
void Lines::reject_nul(std::size_t offset) const {
    const std::string_view rest = std::string_view(text_).substr(position_ + offset);
    if (encoding_.empty() && rest.size() > 2 && rest[1] != '\0' && rest[2] == '\0')
        reject("line {} is not UTF-8 text. If it is text, name its encoding, as in --encoding {}",
               number_ + 1, offset == 0 ? "utf-16be" : "utf-16le");
    reject("line {0} holds a NUL byte, which is not text. If the table starts below it, say --skip "
           "{0}",
           number_ + 1);
}

// Returns the number of bytes added to the text. Some encodings hold a letter back until they see
// whether an accent follows, and give it up only at the end.
std::size_t Lines::convert(bool at_end) {
    const std::size_t before = text_.size();
    std::size_t left = undecoded_.size(), room = 4 * left + 16;
    text_.resize(before + room);
    char *from = undecoded_.data(), *to = text_.data() + before;
    const std::size_t result = iconv(converter_.get(), at_end ? nullptr : &from, &left, &to, &room);
    undecodable_ = result == static_cast<std::size_t>(-1) && errno == EILSEQ;
    text_.resize(text_.size() - room);
    undecoded_.erase(0, undecoded_.size() - left);
    return text_.size() - before;
}

// Text before a bad byte is handed out first, so that the error has the right line.
bool Lines::refill() {
    if (undecodable_) reject_bytes();
    if (!peeking_) text_.erase(0, std::exchange(position_, 0));
    if (!file_.read(undecoded_, read_bytes)) {
        if (!undecoded_.empty()) reject_bytes();
        return convert(true) > 0;
    }
    if (encoding_.empty() && is_ascii(undecoded_)) {
        text_ += undecoded_;
        undecoded_.clear();
    } else {
        convert(false);
    }
    return true;
}

std::optional<std::string_view> Lines::next() {
    std::size_t length = 0;
    do {
        length += std::strcspn(text_.c_str() + position_ + length, "\r\n");
        while (position_ + length < text_.size() && text_[position_ + length] == '\0') {
            if (number_ >= skip_) reject_nul(length);
            length += 1 + std::strcspn(text_.c_str() + position_ + length + 1, "\r\n");
        }
        if (length > longest_line)
            reject("line {} is longer than the limit of {} MiB", number_ + 1, longest_line >> 20);
        if (text_[position_ + length] == '\n') break;
    } while (position_ + length + 1 >= text_.size() && refill()); // an LF may follow a CR

    const std::string_view rest = std::string_view(text_).substr(position_);
    if (rest.empty()) return {};
    position_ += std::min(rest.size(), length + (rest.substr(length).starts_with("\r\n") ? 2 : 1));
    std::string_view line = rest.substr(0, length);
    constexpr std::string_view byte_order_mark = "\uFEFF";
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    ++number_;
    return line;
}

Names Lines::peek(std::size_t count, std::size_t bytes) {
    const std::size_t start = position_;
    const Index number = number_;
    peeking_ = true;
    Names lines;
    while (lines.size() < count && position_ - start < bytes)
        if (const auto line = next())
            lines.emplace_back(*line);
        else
            break;
    peeking_ = false;
    position_ = start;
    number_ = number;
    return lines;
}

} // namespace cli
