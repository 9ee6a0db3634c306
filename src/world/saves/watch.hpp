// Learning what a writer puts at one offset: whose value it is, the path of its field, and the value. With this, the
// code that writes a world also serves `diff`.
#pragma once

#include "world/saves/bytes.hpp"

#include <keel/saves.hpp>

namespace keel::detail::saving {

/// One step of a path: a field's name, or an item's index.
struct Label {
    /// `list` is one name, or several that commas part.
    Label(const char* list, size_t which = 0) : names(list), place(which) {}
    static Label item(size_t index) { return {nullptr, index}; }

    const char* names;
    size_t place;
};

/// It hears from the inside outward: first the value, then each label round it.
class Watch {
public:
    explicit Watch(size_t offset) : offset_(offset) {}

    bool liesIn(size_t start, size_t end) const { return start <= offset_ && offset_ < end; }
    void setValue(fmt::format_args value);
    void prepend(Label label);

    Difference found;  ///< Its value is `a`.

private:
    size_t offset_;
};

/// Each of these describes what has been written since `start`.
/// @{
inline bool isWatched(const Writer& out, size_t start) {
    return out.watch != nullptr && out.watch->liesIn(start, out.size());
}

template <class T>
void noteValue(Writer& out, size_t start, const T& value) {
    if (isWatched(out, start))
        out.watch->setValue(fmt::make_format_args(value));
}

inline void noteLabel(Writer& out, size_t start, Label label) {
    if (isWatched(out, start))
        out.watch->prepend(label);
}

void noteOwner(Writer& out, size_t start, DifferenceKind kind, uint32_t index, uint32_t generation);
/// @}

/// A byte that `diff` shows as a word.
inline void writeWorded(Writer& out, uint8_t byte, const char* word) {
    out.append(&byte, 1);
    noteValue(out, out.size() - 1, word);
}

}  // namespace keel::detail::saving
