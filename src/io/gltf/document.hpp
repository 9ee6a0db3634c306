// An opened glTF file: its JSON, and its buffers, each loaded when first needed.
#pragma once

#include "io/file.hpp"
#include "io/json.hpp"

namespace keel::detail::reading::gltf {

class Document {
public:
    /// Parses the file and checks that Keel can read it. `source` must outlive the document.
    static Result<Document> open(const Source& source);

    JsonValue root() const { return json_.root(); }
    const io::ReadOptions& options() const { return source_->options; }
    Warnings& warnings() const { return source_->warnings; }

    /// The bytes of an item of `bufferViews`. They live as long as the document.
    Result<Bytes> viewBytes(const JsonValue& view);

private:
    Result<Bytes> bufferBytes(uint32_t index);

    const Source* source_ = nullptr;
    JsonDocument json_;
    std::optional<Bytes> binaryChunk_;
    std::vector<std::optional<std::vector<std::byte>>> loaded_;  ///< By buffer.
    uint64_t heldBytes_ = 0;
};

}  // namespace keel::detail::reading::gltf
