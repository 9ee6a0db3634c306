#include "io/gltf/document.hpp"

#include "io/gltf/container.hpp"
#include "io/gltf/features.hpp"
#include "io/gltf/uri.hpp"

namespace keel::detail::reading::gltf {

Result<Document> Document::open(const Source& source) {
    KEEL_LET(container, openContainer(source.bytes));
    KEEL_LET(json, JsonDocument::parse(container.json, source.options.limits));
    KEEL_TRY(checkFeatures(json.root()));
    KEEL_LET(bufferCount, json.root()["buffers"].length());

    Document document;
    document.source_ = &source;
    document.json_ = std::move(json);
    document.binaryChunk_ = container.binary;
    document.loaded_.resize(bufferCount);
    document.heldBytes_ = source.bytes.size();
    return document;
}

Result<Bytes> Document::viewBytes(const JsonValue& view) {
    KEEL_LET(index, view["buffer"].indexInto(root()["buffers"]));
    KEEL_LET(offset, view["byteOffset"].count(0));
    KEEL_LET(length, view["byteLength"].count());
    KEEL_LET(buffer, bufferBytes(index));
    if (offset + length > buffer.size())
        return view.refuse(text("it ends at byte {}, but buffers[{}] has {}", offset + length, index, buffer.size()));
    return buffer.subspan(static_cast<size_t>(offset), static_cast<size_t>(length));
}

Result<Bytes> Document::bufferBytes(uint32_t index) {
    const JsonValue buffer = root()["buffers"].at(index);
    KEEL_LET(length, buffer["byteLength"].count());
    const JsonValue uriField = buffer["uri"];
    const bool isChunk = index == 0 && binaryChunk_ && !uriField.present();
    if (!isChunk && !loaded_[index]) {
        if (!uriField.present())
            return buffer.refuse("it has no uri, and is not the BIN chunk of a GLB file");
        KEEL_LET(uri, uriField.string());
        Result<std::vector<std::byte>> content = loadUri(uri, *source_, heldBytes_);
        if (!content)
            return located(uriField.place(), content.error());
        heldBytes_ += content->size();
        loaded_[index] = std::move(*content);
    }
    const Bytes bytes = isChunk ? *binaryChunk_ : Bytes(*loaded_[index]);
    if (length > bytes.size())
        return buffer.refuse(text("byteLength is {}, but the data is cut short at {}", length, bytes.size()));
    return bytes.first(static_cast<size_t>(length));
}

}  // namespace keel::detail::reading::gltf
