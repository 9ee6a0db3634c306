#include "io/obj_words.hpp"

namespace keel::detail::reading {
namespace {

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }
bool endsLine(char c) { return c == '\n' || c == '\r'; }

template <class Predicate>
std::string_view takeWhile(std::string_view& text, Predicate belongs) {
    size_t length = 0;
    while (length < text.size() && belongs(text[length]))
        ++length;
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(length);
    return taken;
}

std::string_view takeWord(std::string_view& text) {
    takeWhile(text, isBlank);
    return takeWhile(text, [](char c) { return !isBlank(c) && !endsLine(c); });
}

bool startsVertexOrFace(std::string_view text) {
    const std::string_view word = takeWord(text);
    return word == "v" || word == "f";
}

}  // namespace

std::string_view ObjWords::nextKeyword() {
    while (continues_)
        takeLine();
    while (!rest_.empty()) {
        takeLine();
        if (const std::string_view word = nextWord(); !word.empty())
            return word;
    }
    return {};
}

std::string_view ObjWords::nextWord() {
    std::string_view word = takeWord(words_);
    while (word.empty() && continues_) {
        takeLine();
        word = takeWord(words_);
    }
    return word;
}

void ObjWords::takeLine() {
    ++line_;
    words_ = takeWhile(rest_, [](char c) { return !endsLine(c); });
    if (!rest_.empty())
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);

    words_ = words_.substr(0, words_.find('#'));
    while (!words_.empty() && isBlank(words_.back()))
        words_.remove_suffix(1);
    continues_ = words_.ends_with('\\');
    if (continues_) {
        words_.remove_suffix(1);
        // A name or a Windows path may end in a backslash too, and must not swallow geometry.
        continues_ = !startsVertexOrFace(rest_);
    }
}

}  // namespace keel::detail::reading
