// Splitting OBJ text into statements and words.
#pragma once

#include "core/base.hpp"

#include <string_view>

namespace keel::detail::reading {

/// Lines end in LF, CRLF or CR. `#` starts a comment. A backslash at the end of a line joins the next to it.
class ObjWords {
public:
    explicit ObjWords(std::string_view text) : rest_(text) {}

    /// Passes over what is left of this statement, and gives the first word of the next: empty at the end.
    std::string_view nextKeyword();
    /// Empty at the end of the statement.
    std::string_view nextWord();
    /// Of the last word, from 1.
    uint64_t line() const { return line_; }

private:
    void takeLine();

    std::string_view rest_;   ///< The lines after this one.
    std::string_view words_;  ///< What is left of this one.
    bool continues_ = false;
    uint64_t line_ = 0;
};

}  // namespace keel::detail::reading
