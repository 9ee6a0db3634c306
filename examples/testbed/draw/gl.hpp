// Owners for OpenGL 3.3's objects. All need a current context.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <keel/types.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace keel::testbed {

template <auto Generate, auto Delete>
class GlObject {
public:
    GlObject() { Generate(1, &name_); }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { Delete(1, &name_); }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = GlObject<glGenBuffers, glDeleteBuffers>;
using VertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;
using Texture = GlObject<glGenTextures, glDeleteTextures>;
using Renderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;
using Framebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;

/// Leaves the buffer bound.
template <class T>
void upload(GLenum target, const Buffer& buffer, std::span<const T> items, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

class Program {
public:
    /// Each stage is given in pieces. Throws std::runtime_error with the driver's log.
    Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }
    GLint operator[](const char* uniform) const { return glGetUniformLocation(name_, uniform); }
    /// Of the program in use.
    /// @{
    void set(const char* uniform, float value) const { glUniform1f((*this)[uniform], value); }
    void set(const char* uniform, Vec3 v) const { glUniform3f((*this)[uniform], v.x, v.y, v.z); }
    /// @}

private:
    GLuint name_;
};

/// An anti-aliased picture, off the screen.
class Canvas {
public:
    /// Throws std::runtime_error if the driver refuses the size.
    Canvas(int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }

    /// Drawing then goes to its samples.
    void bind() const;
    /// Averages the samples. Drawing then goes to the result.
    void resolve() const;
    /// Of the result.
    /// @{
    void copyToWindow() const;
    std::vector<std::uint8_t> pixels() const;  ///< RGB, from the bottom row up.
    /// @}

private:
    void copy(GLuint from, GLuint to) const;

    int width_;
    int height_;
    Framebuffer samples_;
    Renderbuffer sampleColors_;
    Renderbuffer sampleDepths_;
    Framebuffer result_;
    Renderbuffer resultColors_;
};

}  // namespace keel::testbed
