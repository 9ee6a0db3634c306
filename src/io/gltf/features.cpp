#include "io/gltf/features.hpp"

#include <algorithm>

namespace keel::detail::reading::gltf {
namespace {

constexpr std::string_view draco = "KHR_draco_mesh_compression";
constexpr std::string_view meshopt[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// How the names start of extensions that Keel reads, checks where they are used, or that move no triangle.
constexpr std::string_view acceptedExtensions[] = {"KHR_mesh_quantization",
                                                   "KHR_physics_rigid_bodies",
                                                   "KHR_implicit_shapes",
                                                   "EXT_mesh_gpu_instancing",
                                                   draco,
                                                   meshopt[0],
                                                   meshopt[1],
                                                   "KHR_materials_",
                                                   "KHR_texture_",
                                                   "EXT_texture_",
                                                   "MSFT_texture_",
                                                   "MSFT_packing_",
                                                   "KHR_lights_",
                                                   "EXT_lights_",
                                                   "KHR_techniques_",
                                                   "KHR_node_",
                                                   "KHR_animation_",
                                                   "KHR_xmp"};

Error compressed(const JsonValue& where, std::string_view extension) {
    return where.refuse(text("compressed by {}, with no fallback; export without compression", extension),
                        ErrorCode::Unsupported);
}

Status checkVersion(const JsonValue& root) {
    const JsonValue field = root["asset"]["version"];
    KEEL_LET(version, field.string());
    if (version != "2" && !version.starts_with("2."))
        return field.refuse(text("{} is not supported; export glTF 2", inQuotes(version)), ErrorCode::Unsupported);
    return {};
}

Status checkRequiredExtensions(const JsonValue& root) {
    const JsonValue required = root["extensionsRequired"];
    KEEL_LET(count, required.length());
    for (uint32_t i = 0; i < count; ++i) {
        KEEL_LET(name, required.at(i).string());
        if (std::none_of(std::begin(acceptedExtensions), std::end(acceptedExtensions),
                         [&](std::string_view start) { return name.starts_with(start); }))
            return required.refuse(text("{} is not supported; export without it", inQuotes(name)),
                                   ErrorCode::Unsupported);
    }
    return {};
}

/// A compressed primitive's fallback is its accessors' own views. Without them it would read as zeros.
Status checkDracoFallback(const JsonValue& primitive, const JsonValue& root) {
    if (!primitive["extensions"][draco].present())
        return {};
    for (const JsonValue& reference : {primitive["attributes"]["POSITION"], primitive["indices"]}) {
        if (!reference.present())
            continue;
        KEEL_LET(accessor, reference.itemOf(root["accessors"]));
        if (!accessor["bufferView"].present())
            return compressed(primitive, draco);
    }
    return {};
}

Status checkDraco(const JsonValue& root) {
    const JsonValue meshes = root["meshes"];
    KEEL_LET(meshCount, meshes.length());
    for (uint32_t mesh = 0; mesh < meshCount; ++mesh) {
        const JsonValue primitives = meshes.at(mesh)["primitives"];
        KEEL_LET(count, primitives.length());
        for (uint32_t i = 0; i < count; ++i)
            KEEL_TRY(checkDracoFallback(primitives.at(i), root));
    }
    return {};
}

/// A compressed view's fallback is its own buffer, unless that is a placeholder with no bytes.
Status checkMeshopt(const JsonValue& root, std::string_view extension) {
    const JsonValue views = root["bufferViews"];
    KEEL_LET(count, views.length());
    for (uint32_t i = 0; i < count; ++i) {
        const JsonValue view = views.at(i);
        if (!view["extensions"][extension].present())
            continue;
        KEEL_LET(buffer, view["buffer"].itemOf(root["buffers"]));
        if (!buffer["uri"].present())
            return compressed(view, extension);
    }
    return {};
}

}  // namespace

Status checkFeatures(const JsonValue& root) {
    KEEL_TRY(checkVersion(root));
    KEEL_TRY(checkRequiredExtensions(root));
    for (const std::string_view extension : meshopt)
        KEEL_TRY(checkMeshopt(root, extension));
    return checkDraco(root);
}

}  // namespace keel::detail::reading::gltf
