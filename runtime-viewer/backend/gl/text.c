/* Writes the GLSL that goes with a pass's own. The oracle must not depend on our parser, so this
 * file only looks at words. */
#include "runtime-viewer/backend/gl/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Words ---- */

/* A name, a number, a string or one other character; empty at the end of the text. */
typedef struct Word {
    const char *start, *end;
} Word;

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static const char *skip_space(const char *at) {
    for (;;) {
        if (at[0] == '/' && at[1] == '/') {
            at = strchrnul(at, '\n');
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = strstr(at + 2, "*/");
            at = close ? close + 2 : strchr(at, '\0');
        } else if (isspace((unsigned char)*at)) {
            at++;
        } else {
            return at;
        }
    }
}

static Word word_at(const char *at) {
    const char *start = skip_space(at), *end = start;
    if (is_name_character(*start)) {
        while (is_name_character(*end))
            end++;
    } else if (*start == '"') {
        for (end++; *end && *end != '"' && *end != '\n'; end++)
            end += end[0] == '\\' && end[1];
        end += *end == '"';
    } else if (*start) {
        end++;
    }
    return (Word){start, end};
}

static int length_of(Word word) {
    return (int)(word.end - word.start);
}

static bool same_word(Word a, Word b) {
    return length_of(a) == length_of(b) && memcmp(a.start, b.start, length_of(a)) == 0;
}

static bool is(Word word, const char *text) {
    return same_word(word, word_at(text));
}

/* `list` is words with spaces between. */
static bool is_among(Word word, const char *list) {
    for (Word entry = word_at(list); *entry.start; entry = word_at(entry.end))
        if (same_word(word, entry))
            return true;
    return false;
}

/* The end of the parentheses that open at `open`. */
static const char *group_end(Word open) {
    int depth = 0;
    Word word = open;
    while (*word.start && (depth += is(word, "(") - is(word, ")")) > 0)
        word = word_at(word.end);
    return word.end;
}

static const char *directive_end(Word hash) {
    const char *end = strchrnul(hash.end, '\n');
    while (*end && (end[-1] == '\\' || (end[-1] == '\r' && end[-2] == '\\')))
        end = strchrnul(end + 1, '\n');
    return end;
}

static void blank(char *text, const char *start, const char *end) {
    for (char *at = text + (start - text); at < end; at++)
        if (*at != '\n')
            *at = ' ';
}

/* The statement, with its semicolon, that declares `name` outside any function with one of the
 * `storages`. It is empty if there is none, as when a macro hides it. */
static Word find_declaration(const char *text, const char *storages, Word name) {
    const char *start = text;
    bool stored = false, named = false;
    int depth = 0;
    for (Word word = word_at(text); *word.start; word = word_at(word.end)) {
        depth += is_among(word, "( {") - is_among(word, ") }");
        stored |= depth == 0 && is_among(word, storages);
        named |= stored && same_word(word, name);
        if (named && depth == 0 && is(word, ";"))
            return (Word){skip_space(start), word.end};
        if (is(word, "#"))
            word.end = directive_end(word);
        if (depth == 0 && strchr(stored ? ";" : "#;}", *word.start)) {
            start = word.end;
            stored = false;
        }
    }
    return (Word){text, text};
}

/* ---- Texts ---- */

typedef struct Text {
    FILE *out;
    char *bytes;
    size_t size;
} Text;

static bool text_open(Text *text, Error *error) {
    text->out = open_memstream(&text->bytes, &text->size);
    return text->out || fail_out_of_memory(error);
}

static char *text_close(Text *text, Error *error) {
    if (fclose(text->out) == 0 && text->bytes)
        return text->bytes;
    fail_out_of_memory(error);
    return NULL;
}

typedef struct Version {
    long number;
    bool es;
    Word line; /* empty if the text has none */
} Version;

static Version version_of(const char *text) {
    Word hash = word_at(text), directive = word_at(hash.end), number = word_at(directive.end);
    if (!is(hash, "#") || !is(directive, "version"))
        return (Version){110, false, {text, text}};
    Version version = {.number = strtol(number.start, NULL, 10), .line = {hash.start, number.end}};
    Word profile = word_at(number.end);
    if (is_among(profile, "es core compatibility"))
        version.line.end = profile.end;
    version.es = version.number == 100 || is(profile, "es");
    return version;
}

static void drop_debug_calls(char *text) {
    for (Word word = word_at(text); *word.start; word = word_at(word.end)) {
        Word next = word_at(word.end);
        if (is(word, "#") && is(next, "extension") &&
            is(word_at(next.end), "GL_EXT_debug_printf")) {
            blank(text, word.start, directive_end(word));
        } else if (is(word, "debugPrintfEXT") && is(next, "(")) {
            blank(text, word.start, group_end(next));
            text[word.start - text] = '0';
        }
    }
}

/* GLSL ES has no initialisers for uniforms. Their values come through the reflection anyway. */
static void drop_uniform_initialisers(char *text) {
    bool in_uniform = false;
    const char *equals = NULL;
    int depth = 0;
    for (Word word = word_at(text); *word.start; word = word_at(word.end)) {
        depth += is_among(word, "( { [") - is_among(word, ") } ]");
        if (is(word, "#"))
            word.end = directive_end(word);
        in_uniform |= is(word, "uniform");
        if (!in_uniform || depth > 0)
            continue;
        if (is(word, "=") && !equals) {
            equals = word.start;
        } else if (is_among(word, ", ;")) {
            if (equals)
                blank(text, equals, word.start);
            equals = NULL;
            in_uniform = is(word, ",");
        }
    }
}

/* The first word that is outside all directives and conditionals. */
static const char *first_statement(const char *text) {
    int depth = 0;
    Word word = word_at(text);
    for (; *word.start && (depth > 0 || is(word, "#")); word = word_at(word.end)) {
        if (!is(word, "#"))
            continue;
        depth += is_among(word_at(word.end), "if ifdef ifndef") - is(word_at(word.end), "endif");
        word.end = directive_end(word);
    }
    return word.start;
}

/* A desktop browser ignores precision qualifiers, but Mesa takes them as leave to use 16 bits. */
static void write_at_full_precision(FILE *out, const char *text) {
    const char *first = first_statement(text);
    for (Word word = word_at(text); *word.start; word = word_at(word.end)) {
        fwrite(text, 1, word.start - text, out);
        if (word.start == first)
            fputs("precision highp int; precision highp sampler2D; precision highp samplerCube; ",
                  out);
        Word written = is_among(word, "lowp mediump") ? word_at("highp") : word;
        fwrite(written.start, 1, length_of(written), out);
        text = word.end;
    }
    fputs(text, out);
}

char *gl_fragment_text(const g2c_pass *pass, Error *error) {
    Text text;
    if (!text_open(&text, error))
        return NULL;
    bool es = version_of(pass->glsl).es;
    if (es)
        write_at_full_precision(text.out, pass->glsl);
    else
        fputs(pass->glsl, text.out);
    char *result = text_close(&text, error);
    if (result && es)
        drop_uniform_initialisers(result);
    if (result && strstr(result, "GL_EXT_debug_printf"))
        drop_debug_calls(result);
    return result;
}

/* ---- The vertex shader ---- */

static bool is_step(const g2c_uniform *uniform) {
    return uniform->role == G2C_ROLE_VARYING_STEP || uniform->role == G2C_ROLE_SURFACE_STEP;
}

bool gl_is_vertex_input(const g2c_uniform *uniform) {
    return uniform->varying || is_step(uniform);
}

/* The reflection does not tell an array of one from a single value. */
static bool is_array(const g2c_uniform *uniform, Word declaration) {
    bool array = uniform->count > 1 || strcmp(uniform->name, "gl_TexCoord") == 0;
    Word name = word_at(uniform->name), word = word_at(declaration.start);
    for (; word.start < declaration.end; word = word_at(word.end))
        array |= same_word(word, name) && is(word_at(word.end), "[");
    return array;
}

/* Both shaders must agree on these qualifiers, which the reflection does not have. */
static void write_qualifiers(FILE *out, const g2c_uniform *uniform, Word declaration) {
    if (length_of(declaration) == 0 && uniform->scalar != G2C_FLOAT)
        fputs("flat ", out);
    Word word = word_at(declaration.start);
    for (; word.start < declaration.end; word = word_at(word.end)) {
        if (is(word, "layout"))
            word.end = group_end(word_at(word.end));
        else if (!is_among(word, "invariant flat noperspective centroid"))
            continue;
        fprintf(out, "%.*s ", length_of(word), word.start);
    }
}

/* A block is declared in the author's words, with `out` for `in`. */
static void write_block(FILE *out, Word declaration) {
    Word word = word_at(declaration.start);
    for (; word.start < declaration.end; word = word_at(word.end)) {
        Word written = is(word, "in") ? word_at("out") : word;
        fprintf(out, "%.*s ", length_of(written), written.start);
    }
    fputc('\n', out);
}

static void declare_outputs(FILE *out, const g2c_pass *pass, const char *storage) {
    const char *last_block = NULL;
    for (size_t i = 0; i < pass->uniform_count; i++) {
        const g2c_uniform *uniform = &pass->uniforms[i];
        if (!gl_is_vertex_input(uniform))
            continue;
        fprintf(out, "uniform %s " GL_TEXT_INPUT "[%zu];\n", uniform->type, i, uniform->count);
        if (is_step(uniform) || strncmp(uniform->name, "gl_", 3) == 0)
            continue;
        Word declaration = find_declaration(pass->glsl, "in varying", word_at(uniform->name));
        if (!memchr(declaration.start, '{', length_of(declaration))) {
            write_qualifiers(out, uniform, declaration);
            fprintf(out, "%s %s %s", storage, uniform->type, uniform->name);
            if (is_array(uniform, declaration))
                fprintf(out, "[%zu]", uniform->count);
            fputs(";\n", out);
        } else if (declaration.start != last_block) {
            write_block(out, declaration);
            last_block = declaration.start;
        }
    }
}

static const char *output_name(const char *input) {
    if (strcmp(input, "gl_Color") == 0)
        return "gl_FrontColor";
    return strcmp(input, "gl_SecondaryColor") == 0 ? "gl_FrontSecondaryColor" : input;
}

static void assign_output(FILE *out, const g2c_pass *pass, size_t index) {
    const g2c_uniform *uniform = &pass->uniforms[index];
    Word declaration = find_declaration(pass->glsl, "in varying", word_at(uniform->name));
    bool stepped = index + 1 < pass->uniform_count && is_step(uniform + 1);
    for (size_t element = 0; element < uniform->count; element++) {
        fprintf(out, "    %s", output_name(uniform->name));
        if (is_array(uniform, declaration))
            fprintf(out, "[%zu]", element);
        fprintf(out, " = " GL_TEXT_INPUT "[%zu]", index, element);
        if (stepped)
            fprintf(out, " + " GL_TEXT_INPUT "[0] * g2c_pixel", index + 1);
        fputs(";\n", out);
    }
}

char *gl_vertex_text(const g2c_pass *pass, Error *error) {
    Text text;
    if (!text_open(&text, error))
        return NULL;
    Version version = version_of(pass->glsl);
    bool modern = version.number >= 130;
    fprintf(text.out, "%.*s\n", length_of(version.line), version.line.start);
    fprintf(text.out, "%s vec2 " GL_TEXT_CORNER ";\n", modern ? "in" : "attribute");
    fputs("uniform vec2 " GL_TEXT_SIZE ";\n", text.out);
    declare_outputs(text.out, pass, modern ? "out" : "varying");
    fputs("void main() {\n"
          "    vec2 g2c_pixel = " GL_TEXT_CORNER " * " GL_TEXT_SIZE ";\n"
          "    gl_Position = vec4(" GL_TEXT_CORNER " * 2.0 - 1.0, 0.0, 1.0);\n",
          text.out);
    for (size_t i = 0; i < pass->uniform_count; i++)
        if (pass->uniforms[i].varying && !is_step(&pass->uniforms[i]))
            assign_output(text.out, pass, i);
    fputs("}\n", text.out);
    return text_close(&text, error);
}

/* ---- The compute shader ---- */

/* Turns the declaration of an output into that of a plain global, if there is one. */
static bool demote_output(char *text, const char *name) {
    Word declaration = find_declaration(text, "out", word_at(name));
    Word word = word_at(declaration.start);
    for (; word.start < declaration.end; word = word_at(word.end)) {
        if (is(word, "layout"))
            blank(text, word.start, group_end(word_at(word.end)));
        else if (is(word, "out"))
            blank(text, word.start, word.end);
    }
    return length_of(declaration) > 0;
}

static void write_renamed(FILE *out, const char *text, bool es) {
    for (Word word = word_at(text); *word.start; word = word_at(word.end)) {
        fwrite(text, 1, word.start - text, out);
        /* The last three are names in GLSL ES 3.00, and keywords where compute shaders exist. */
        if (is_among(word, "main gl_FragCoord gl_FragColor") ||
            (es && is_among(word, "buffer shared precise")))
            fputs("g2c_", out);
        if (is(word, "discard"))
            fputs("g2c_kept = false", out);
        else
            fwrite(word.start, 1, length_of(word), out);
        text = word.end;
    }
}

/* Where the opening directives end, before which nothing may be declared. */
static const char *after_extensions(const char *text) {
    const char *end = text;
    for (Word word = word_at(text); is(word, "#"); word = word_at(text)) {
        text = directive_end(word);
        if (is(word_at(word.end), "extension"))
            end = text;
    }
    return end;
}

static void write_compute(FILE *out, const g2c_pass *pass, BlockShape block, char *source) {
    Version version = version_of(source);
    /* A shader without an output of its own has its host's, or the built-in one. */
    const char *color = demote_output(source, "g2c_output") ? "g2c_output" : "gl_FragColor";
    for (size_t i = 0; i < pass->output_count; i++)
        if (demote_output(source, pass->outputs[i].name) && i == 0)
            color = pass->outputs[0].name;
    const char *body = after_extensions(version.line.end);
    fputs("#version 450 compatibility\n", out);
    if (!version.es)
        fprintf(out, "%.*s\n", (int)(body - version.line.end), version.line.end);
    if (pass->uses_derivatives)
        fputs("#extension GL_NV_compute_shader_derivatives : require\n"
              "layout(derivative_group_quadsNV) in;\n",
              out);
    fprintf(out, "layout(local_size_x = %u, local_size_y = %u) in;\n", block.width, block.height);
    fputs("layout(binding = 0) writeonly uniform image2D g2c_target;\n"
          "uniform ivec4 " GL_TEXT_REGION ";\n"
          "vec4 g2c_gl_FragCoord, g2c_gl_FragColor;\n"
          "bool g2c_kept = true;\n",
          out);
    write_renamed(out, body, version.es);
    fputs("\nvoid main() {\n"
          "    ivec2 g2c_at = ivec2(gl_GlobalInvocationID.xy) + " GL_TEXT_REGION ".xy;\n"
          "    g2c_gl_FragCoord = vec4(vec2(g2c_at) + 0.5, 0.5, 1.0);\n"
          "    g2c_main();\n"
          "    if (g2c_kept && g2c_at.x < " GL_TEXT_REGION ".z && g2c_at.y < " GL_TEXT_REGION
          ".w)\n"
          "        imageStore(g2c_target, g2c_at, ",
          out);
    write_renamed(out, color, version.es);
    fputs(");\n}\n", out);
}

char *gl_compute_text(const g2c_pass *pass, BlockShape block, Error *error) {
    bool plain = pass->output_count > 0 && strcmp(pass->outputs[0].type, "vec4") == 0;
    for (size_t i = 0; i < pass->uniform_count; i++)
        plain &= !pass->uniforms[i].varying;
    if (!plain) {
        fail(error, G2C_BAD_INPUT,
             "only a shader with a vec4 output and no 'in' variable can run as a compute shader");
        return NULL;
    }
    Text text;
    char *source = gl_fragment_text(pass, error), *result = NULL;
    if (source && text_open(&text, error)) {
        write_compute(text.out, pass, block, source);
        result = text_close(&text, error);
    }
    free(source);
    return result;
}
