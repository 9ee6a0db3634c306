#include "draw/gl.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace keel::testbed {
namespace {

void attachShader(GLuint program, GLenum stage, std::initializer_list<const char*> pieces) {
    std::vector<const char*> sources{"#version 330 core\n"};
    sources.insert(sources.end(), pieces);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0)
        throw std::runtime_error(fmt::format("a shader does not compile: {}", log.data()));
}

}  // namespace

Program::Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment)
    : name_(glCreateProgram()) {
    attachShader(name_, GL_VERTEX_SHADER, vertex);
    attachShader(name_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    std::array<char, 2048> log{};
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    if (linked == 0)
        throw std::runtime_error(fmt::format("a shader does not link: {}", log.data()));
}

Canvas::Canvas(int width, int height) : width_(width), height_(height) {
    constexpr GLsizei sampleCount = 4;
    const auto attach = [&](GLuint frame, GLenum slot, GLuint buffer, GLenum format, GLsizei samples) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        glBindFramebuffer(GL_FRAMEBUFFER, frame);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, slot, GL_RENDERBUFFER, buffer);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            throw std::runtime_error(fmt::format("OpenGL cannot draw a picture of {} x {}", width, height));
    };
    attach(samples_, GL_COLOR_ATTACHMENT0, sampleColors_, GL_RGBA8, sampleCount);
    attach(samples_, GL_DEPTH_ATTACHMENT, sampleDepths_, GL_DEPTH_COMPONENT24, sampleCount);
    attach(result_, GL_COLOR_ATTACHMENT0, resultColors_, GL_RGBA8, 0);
}

void Canvas::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, samples_);
    glViewport(0, 0, width_, height_);
}

void Canvas::resolve() const { copy(samples_, result_); }

void Canvas::copyToWindow() const { copy(result_, 0); }

std::vector<std::uint8_t> Canvas::pixels() const {
    std::vector<std::uint8_t> rgb(3 * static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_));
    glBindFramebuffer(GL_FRAMEBUFFER, result_);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width_, height_, GL_RGB, GL_UNSIGNED_BYTE, rgb.data());
    return rgb;
}

void Canvas::copy(GLuint from, GLuint to) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

}  // namespace keel::testbed
