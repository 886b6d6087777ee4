#include "base/words.hpp"

#include <algorithm>
#include <cctype>

namespace cli {

std::string_view trimmed(std::string_view text) {
    const auto is_visible_ascii = [](char c) { return c > ' ' && c <= '~'; };
    for (std::size_t before = 0; before != text.size() && !text.empty();) {
        if (is_visible_ascii(text.front()) && is_visible_ascii(text.back())) break;
        before = text.size();
        for (const std::string_view space :
             {" ", "\t", "\n", "\u00A0", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    return lower;
}

bool is_among(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, text) != choices.end();
}

std::size_t characters_in(std::string_view text) {
    return std::ranges::count_if(text, starts_character);
}

std::string shortened(std::string_view text, std::size_t characters) {
    if (characters_in(text) <= characters) return std::string(text);
    std::size_t end = 0;
    while (!starts_character(text[end]) || --characters > 0) ++end;
    return std::string(text.substr(0, end)) + "…";
}

std::string cited(std::string_view text) { return '\'' + shortened(text, 60) + '\''; }

std::string as_argument(std::string_view text) {
    const auto is_safe = [](unsigned char c) {
        return std::isalnum(c) || std::string_view("_,.:/+-").find(c) != std::string_view::npos;
    };
    // A mark at the end would pass for the sentence's own.
    if (!text.empty() && std::ranges::all_of(text, is_safe) && !std::ispunct(text.back()))
        return std::string(text);
    std::string quoted = "'";
    for (const char c : text) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + '\'';
}

std::string counted(std::int64_t count, std::string_view noun) {
    std::string text = std::to_string(count);
    for (auto end = std::ssize(text) - 3; end > 0; end -= 3) text.insert(end, 1, ',');
    return text.append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items, std::size_t most) {
    if (items.size() > most)
        return listed(items.first(most / 2), most) + ", …, " + listed(items.last(most / 4), most);
    std::string text;
    for (const std::string& item : items)
        text.append(&item == items.data() ? "" : ", ").append(shortened(item, 40));
    return text;
}

} // namespace cli
