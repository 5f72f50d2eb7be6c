/* Wraps the author's own text as its host would, so that a GL driver can be the oracle. */
#include "translator/project/driver_text.h"

#include "translator/base/buffer.h"

#include <string.h>

/* WebGL 1 tolerates more than a driver's ES 1.00 does, such as globals that start from uniforms.
 * Desktop GLSL is nearer to it. */
static Language driver_language(const Draft *draft) {
    Language language = draft->text.language;
    const g2c_options *options = draft->cx->options;
    if (!language.es || draft->text.version_at.source || options->std || options->pedantic)
        return language;
    if (language.version == 100)
        return (Language){.version = 130, .compatibility = true};
    /* Nor does ES let a global start from an exposed constant. */
    if (draft->project->exposed.count)
        return (Language){.version = 330, .compatibility = true};
    if (survey_lacks_any(&draft->survey, WORDS("gl_FragColor")) &&
        survey_has(&draft->survey, "main", SEEN_DEFINED))
        return (Language){.version = 330, .compatibility = true};
    return language;
}

static void put_version(Buffer *out, Language language) {
    const char *profile = language.es && language.version >= 300              ? " es"
                          : language.compatibility && language.version >= 150 ? " compatibility"
                                                                              : "";
    buffer_printf(out, "#version %u%s\n", language.version, profile);
}

static void put_macros(Buffer *out, const g2c_define *macros, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *name = macros[i].name;
        buffer_printf(out, "#undef %.*s\n", (int)strcspn(name, "("), name);
        if (macros[i].value)
            buffer_printf(out, "#define %s %s\n", name, macros[i].value);
    }
}

/* Gives the driver what we, like the browsers on a desktop, accept or do unasked. */
static void put_lenience(Buffer *out, const Draft *draft, Language language) {
    static const g2c_define precisions[] = {{"mediump", "highp"}, {"lowp", "highp"}};
    static const g2c_define retired[] = {
        {"texture2D", "texture"},           {"textureCube", "texture"},
        {"texture2DLod", "textureLod"},     {"texture2DLodEXT", "textureLod"},
        {"textureCubeLod", "textureLod"},   {"textureCubeLodEXT", "textureLod"},
        {"texture2DGradEXT", "textureGrad"}};
    if (!language.es || draft->cx->options->pedantic)
        return;
    if (language.version == 100)
        buffer_put(out, "#extension GL_OES_standard_derivatives : enable\n");
    put_macros(out, precisions, COUNT_OF(precisions));
    for (size_t i = 0; i < COUNT_OF(retired) && language.version >= 300; i++)
        if (survey_may_lack(&draft->survey, retired[i].name))
            put_macros(out, &retired[i], 1);
}

static void put_host_text(Buffer *out, Language language, const char *prelude,
                          const char *signature, const char *entry) {
    if (language.es && (*prelude || entry))
        buffer_printf(out, "precision highp float;\nprecision highp int;\n%s",
                      language.version >= 300 ? "precision highp sampler3D;\n" : "");
    buffer_put(out, with_legal_names(out->cx, prelude));
    if (!entry)
        return;
    bool declares_output = language_since(language, 300, 130);
    buffer_printf(out,
                  "%s;\n%s%s"
                  "void main() {\n"
                  "    vec4 color = vec4(0.0);\n"
                  "    g2c_shade(gl_FragCoord.xy, color);\n"
                  "    %s = color;\n"
                  "}\n",
                  signature, with_legal_names(out->cx, entry),
                  declares_output ? "out vec4 g2c_output;\n" : "",
                  declares_output ? "g2c_output" : "gl_FragColor");
}

/* Without its #version line, or the no-break spaces that drivers do not know. */
static void put_source(Buffer *out, const Source *source, Location version_at) {
    char *text = copy_text(out->cx, source->text, source->size);
    if (version_at.source == source)
        memset(text + version_at.offset, ' ', version_at.length);
    for (char *space = text; (space = strchr(space, '\xC2')); space++)
        if (space[1] == '\xA0')
            space[0] = space[1] = ' ';
    buffer_put(out, "#line 1\n");
    buffer_put(out, text);
    buffer_put(out, "\n\n"); /* a last backslash takes one */
}

/* Moves the opening #extension lines to `out`, drops #version, and returns the rest. */
static const char *put_extensions(Buffer *out, const char *text) {
    while (*text == '#' && strchr(text, '\n')) {
        size_t length = strcspn(text, "\n") + 1;
        if (strncmp(text, "#version", strlen("#version")) != 0)
            buffer_append(out, text, length);
        text += length;
    }
    return text;
}

const char *driver_text(const Draft *draft, const char *prelude, const char *signature,
                        const char *entry) {
    Context *cx = draft->cx;
    Language language = driver_language(draft);
    /* A driver follows no #include and no host's directive, and wants #extension first. */
    bool preprocessed = cx->dependencies.count || draft->directives.count || draft->overridden ||
                        (draft->text.language.extensions && (*prelude || entry));
    Buffer out = {.cx = cx};
    put_version(&out, language);
    put_lenience(&out, draft, language);
    if (preprocessed) {
        const char *body = put_extensions(&out, preprocessed_text(cx, &draft->text));
        put_host_text(&out, language, prelude, signature, entry);
        buffer_put(&out, body);
    } else {
        put_host_text(&out, language, prelude, signature, entry);
        put_macros(&out, draft->macros.items, draft->macros.count);
        put_macros(&out, cx->options->defines, cx->options->define_count);
        FOR_EACH (source, draft->sources)
            put_source(&out, *source, draft->text.version_at);
    }
    return buffer_text(&out);
}
