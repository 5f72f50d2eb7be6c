/* A headless OpenGL context through EGL. One desktop context serves every GLSL version, since
 * OpenGL 4.5 takes GLSL ES too, and so all passes can share their textures. */
#include "runtime-viewer/backend/gl/gl.h"

#include "runtime-viewer/base/system.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 64 };

#define MEND "install your GPU's OpenGL driver, or Mesa (Debian: libegl-mesa0 and libgl1-mesa-dri)"

static void set_mesa_options(void) {
    setenv("glsl_zero_init", "true", 0); /* these two as in WebGL */
    setenv("allow_glsl_extension_directive_midshader", "true", 0);
    setenv("MESA_DEBUG", "silent", 0); /* or Mesa announces them */
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    setenv("GALLIVM_PERF", "no_rho_approx,no_quad_lod", 0); /* the specification's mipmap level */
}

void gl_prepare_environment(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, set_mesa_options);
}

static bool is_software(EGLDeviceEXT device) {
    return epoxy_extension_in_string(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS),
                                     "EGL_MESA_device_software");
}

/* The display is never terminated: EGL shares it with every other user in the process. */
static bool open_device(Gl *gl, EGLDeviceEXT device) {
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    4,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    5,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                    EGL_NONE};
    gl->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!gl->display || !eglInitialize(gl->display, NULL, NULL))
        return false;
    EGLenum callers_api = eglQueryAPI();
    if (eglBindAPI(EGL_OPENGL_API))
        gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    eglBindAPI(callers_api);
    gl->software = is_software(device);
    return gl->context != EGL_NO_CONTEXT;
}

static EGLint list_devices(EGLDeviceEXT *devices) {
    EGLint count = 0;
    if (dlopen("libEGL.so.1", RTLD_LAZY) &&
        epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        eglQueryDevicesEXT(MAX_DEVICES, devices, &count);
    return count;
}

/* Only devices that work are numbered, and GPUs come before software. */
bool gl_context_open(Gl *gl, int device, Error *error) {
    gl_prepare_environment();
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = list_devices(devices);
    int working = 0;
    for (int software = 0; software <= 1; software++) {
        for (EGLint i = 0; i < count; i++) {
            if (is_software(devices[i]) != software || !open_device(gl, devices[i]))
                continue;
            if (working++ == device)
                return true;
            gl_context_close(gl);
        }
    }
    if (working == 0)
        return fail(error, G2C_DEVICE_FAILED, "no OpenGL 4.5 driver answers through EGL; " MEND);
    return fail(error, G2C_DEVICE_FAILED, "there is no OpenGL device %d; the last one is %d",
                device, working - 1);
}

void gl_context_close(Gl *gl) {
    /* Destroying a context waits for its work, which on a lost device never ends. */
    if (gl->context && !gl->base.lost)
        eglDestroyContext(gl->display, gl->context);
    gl->context = EGL_NO_CONTEXT;
}

bool gl_enter(Gl *gl, Error *error) {
    if (gl->base.lost)
        return fail(error, G2C_DEVICE_FAILED, "the OpenGL driver is stuck on an earlier shader");
    gl->callers = (GlCurrent){eglQueryAPI(), eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                              eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
    eglBindAPI(EGL_OPENGL_API);
    if (eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
        return true;
    EGLint code = eglGetError();
    eglBindAPI(gl->callers.api);
    return fail(error, G2C_DEVICE_FAILED,
                "EGL cannot use the OpenGL context (error 0x%x); if this thread has a GLX context, "
                "use the gl back end from another",
                code);
}

bool gl_check(Gl *gl, Error *error) {
    GLenum code = glGetError();
    if (code == GL_NO_ERROR)
        return true;
    if (code == GL_OUT_OF_MEMORY)
        return fail_out_of_memory(error);
    gl->base.lost |= code == GL_CONTEXT_LOST;
    return fail(error, G2C_DEVICE_FAILED, "the OpenGL driver reports error 0x%x", code);
}

bool gl_leave(Gl *gl, bool ok, Error *error) {
    if (gl->base.lost)
        return false;
    if (ok)
        ok = gl_check(gl, error);
    else
        glGetError();
    const GlCurrent *callers = &gl->callers;
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(callers->api);
    if (callers->context)
        eglMakeCurrent(callers->display, callers->draw, callers->read, callers->context);
    return ok;
}

bool gl_wait(Gl *gl, double deadline, Error *error) {
    const GLuint64 slice_nanoseconds = 50000000;
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, slice_nanoseconds) ==
           GL_TIMEOUT_EXPIRED) {
        if (monotonic_seconds() > deadline) {
            gl->base.lost = true;
            return fail_timed_out(&gl->base, error);
        }
    }
    glDeleteSync(fence);
    return true;
}
