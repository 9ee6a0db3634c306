// A baked file's images. It may be written to any folder, so it can name none beside it.
#include "cli/bake/stages.hpp"

namespace keel::cli {
namespace {

/// Null for a format that glTF does not have.
const char* mimeTypeOf(std::string_view image) {
    if (image.starts_with("\x89PNG"))
        return "image/png";
    if (image.starts_with("\xFF\xD8\xFF"))
        return "image/jpeg";
    if (image.starts_with("RIFF") && image.size() >= 12 && image.substr(8, 4) == "WEBP")
        return "image/webp";
    return image.starts_with("\xABKTX 20") ? "image/ktx2" : nullptr;
}

Status embedImage(Glb& glb, Json& image, const Input& input, const io::ReadOptions& options) {
    if (!image.contains("uri"))
        return {};
    const Result<std::vector<std::byte>> bytes = io::readGltfUri(image["uri"].get<std::string>(), input.path, options);
    if (!bytes)
        return bytes.error();
    const char* type = mimeTypeOf(asText(*bytes));
    if (type == nullptr)
        return Error{ErrorCode::Unsupported, "it is not a PNG, JPEG, WebP or KTX 2 file"};
    image.erase("uri");
    image["mimeType"] = type;
    image["bufferView"] = glb.addView(*bytes);
    return {};
}

/// Gives a texture, or one of its extensions, its image's new index. False if it had an image that is gone.
bool renumberSource(Json& user, const Json& newIndices) {
    if (!user.contains("source"))
        return true;
    user["source"] = newIndices.at(user["source"].get<std::size_t>());
    return !user["source"].is_null();
}

/// Returns whether the texture still has an image.
bool renumberTexture(Json& texture, const Json& newIndices) {
    if (!renumberSource(texture, newIndices))
        texture.erase("source");
    bool hasImage = texture.contains("source");
    if (!texture.contains("extensions"))
        return hasImage;
    Json& extensions = texture["extensions"];
    for (auto each = extensions.begin(); each != extensions.end();) {
        const bool kept = renumberSource(*each, newIndices);
        hasImage = hasImage || (kept && each->contains("source"));
        each = kept ? std::next(each) : extensions.erase(each);
    }
    return hasImage;
}

/// In a material and its extensions, each member whose name ends in "Texture" refers to one.
void dropBlankTextures(Json& object, const std::vector<bool>& hasImage) {
    for (auto member = object.begin(); object.is_object() && member != object.end();) {
        const bool isUse = member.key().ends_with("Texture") && member->contains("index");
        const std::size_t texture = isUse ? member->at("index").get<std::size_t>() : hasImage.size();
        if (texture < hasImage.size() && !hasImage[texture]) {
            member = object.erase(member);
            continue;
        }
        if (member.key() != "extras")
            dropBlankTextures(*member, hasImage);
        ++member;
    }
}

}  // namespace

void embedImages(Stage& stage, const Input& input, const io::ReadOptions& options) {
    Json& root = stage.glb.json;
    Json newIndices = Json::array();
    for (Json& image : std::exchange(root["images"], {})) {
        const Status embedded = embedImage(stage.glb, image, input, options);
        if (!embedded)
            stage.warnings.push_back(fmt::format("images[{}] is left out: {}", newIndices.size(),
                                                 std::string_view(embedded.error().message)));
        newIndices.push_back(embedded ? Json(stage.glb.add("images", std::move(image))) : Json());
    }
    std::vector<bool> hasImage;
    for (Json& texture : root["textures"])
        hasImage.push_back(renumberTexture(texture, newIndices));
    for (Json& material : root["materials"])
        dropBlankTextures(material, hasImage);
}

}  // namespace keel::cli
