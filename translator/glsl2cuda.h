/* libglsl2cuda: GLSL text in; CUDA, reflection and messages out.
 *
 * The library is thread-safe, keeps no state between calls, and never prints or exits. */
#ifndef GLSL2CUDA_H
#define GLSL2CUDA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { G2C_CHANNEL_COUNT = 4 };

/* A stack that is enough for g2c_translate on any input. */
enum { G2C_STACK_SIZE = 8 << 20 };

/* ---- Options ---- */

/* -D and -U, applied in order. A NULL value undefines the name. */
typedef struct g2c_define {
    const char *name, *value;
} g2c_define;

typedef enum g2c_shape {
    G2C_SHAPE_NONE,
    G2C_SHAPE_1D,
    G2C_SHAPE_2D,
    G2C_SHAPE_3D,
    G2C_SHAPE_CUBE,
    G2C_SHAPE_RECT,
} g2c_shape;

typedef enum g2c_level {
    G2C_LEVEL_DEFAULT, /* the port from g2c_translate, and the fast kernel from g2c_open */
    G2C_LEVEL_PORT,    /* -O0: the author's code, statement for statement, to keep and edit */
    G2C_LEVEL_FAST,    /* -O2: optimised scalar code; a library is always a port */
} g2c_level;

/* What -O2 does beyond plain scalar code. None changes the picture. */
typedef enum g2c_technique {
    G2C_FRAME_TABLES = 1, /* for a frame, a loop's rounds, a column or a row */
    G2C_CELL_TABLES = 2,
    G2C_BOUNDS = 4,
    G2C_ZEROS = 8,
    G2C_PIPES = 16,
    G2C_SMALL_ARRAYS = 32,
    G2C_UNSWITCHING = 64,
    G2C_STEADY_LOOPS = 128,
    G2C_CULLING = 256,
} g2c_technique;

/* A zeroed struct gives the defaults. */
typedef struct g2c_options {
    const char *const *include_dirs;
    size_t include_dir_count;
    const g2c_define *defines;
    size_t define_count;
    const char *dialect;    /* NULL: told from the source */
    const char *std;        /* such as "300es" or "450"; NULL: told from the source */
    const char *name_space; /* NULL: the file's stem */
    size_t shader_index;    /* which shader of an export that holds several */
    g2c_shape channel_shapes[G2C_CHANNEL_COUNT]; /* replace the shapes of iChannel0..3 */
    /* The identities of a library's definitions that must give way to others of their signature;
     * see g2c_definition. Each gets its identity added to its name. */
    const uint64_t *set_apart;
    size_t set_apart_count;
    bool standalone; /* paste in the used part of the header */
    bool library;    /* functions only, no kernel */
    bool pedantic;   /* enforce the declared version's rules */
    bool exact_math; /* IEEE division and CUDA's precise functions */
    union {
        unsigned char level; /* a g2c_level */
        bool no_optimize;    /* true is G2C_LEVEL_PORT */
    };
    bool line_directives;
    bool preprocess_only; /* the result's text is preprocessed GLSL */
    bool check_only;      /* the result has messages and reflection, but no text */
    bool unpack;          /* the result has a JSON export's tabs as files, and nothing else */
    bool no_warnings;
    bool warnings_are_errors;
    bool unfused; /* the runtime's compilers fuse no product with a sum */
    /* These are for G2C_LEVEL_FAST. */
    bool explain;            /* notes say what was tabled or skipped */
    bool verify_ir;          /* check the IR after each step */
    unsigned techniques_off; /* a set of g2c_technique */
    const char *dump_ir;     /* the text is the IR after the steps of this name, "last" or "all" */
    /* --define: other values for the shader's own macros and constants. */
    const g2c_define *overrides;
    size_t override_count;
    /* --expose: constants that become uniforms, with their values as defaults. */
    const char *const *exposed;
    size_t exposed_count;
    const char *shown_pass; /* --pass: such as "Buffer A"; its output becomes the picture */
    bool one_of_many; /* a name in those three that the shader lacks is only worth a warning */
    bool no_pipeline; /* leave out the class Pipeline, which only nvcc compiles */
} g2c_options;

/* ---- Messages ---- */

typedef enum g2c_severity { G2C_NOTE, G2C_WARNING, G2C_ERROR } g2c_severity;

/* A note belongs to the warning or error before it, but for those that `explain` asks for. */
typedef struct g2c_message {
    g2c_severity severity;
    const char *code; /* stable, such as "undeclared-name" */
    const char *text;
    const char *file;
    const char *pass;        /* the ShaderToy tab, or NULL */
    unsigned line, column;   /* from 1; 0 where the message is about the whole file */
    unsigned length;         /* bytes marked from the column on */
    const char *source_line; /* NULL where line is 0 */
} g2c_message;

/* ---- Reflection ---- */

typedef enum g2c_scalar { G2C_BOOL, G2C_INT, G2C_UINT, G2C_FLOAT, G2C_DOUBLE } g2c_scalar;

/* What the host is expected to put in a uniform, converted to the uniform's own type. */
typedef enum g2c_role {
    G2C_ROLE_USER,       /* the author's own: its default, or what the user sets */
    G2C_ROLE_RESOLUTION, /* width, height, 1 */
    G2C_ROLE_TIME,
    G2C_ROLE_TIME_DELTA,
    G2C_ROLE_FRAME, /* from 0 */
    G2C_ROLE_FRAME_RATE,
    G2C_ROLE_MOUSE, /* ShaderToy's iMouse */
    G2C_ROLE_DATE,  /* ShaderToy's iDate */
    G2C_ROLE_SAMPLE_RATE,
    G2C_ROLE_SAMPLE_OFFSET,      /* sound: the block's first sample */
    G2C_ROLE_TIME_OFFSET,        /* sound: the block's start in seconds */
    G2C_ROLE_CUBE_FACE,          /* 0 to 5: +X, -X, +Y, -Y, +Z, -Z */
    G2C_ROLE_DEBUG_PIXEL,        /* the pixel whose debugPrintfEXT calls print; by default none */
    G2C_ROLE_CHANNEL,            /* the sampler of input `channel` */
    G2C_ROLE_CHANNEL_RESOLUTION, /* of input `channel`; element i of an array: `channel` + i */
    G2C_ROLE_CHANNEL_TIME,       /* likewise */
    G2C_ROLE_VARYING_STEP,       /* of the vec2 `in` variable listed just before: its change per
                                    pixel; 1 / resolution, or 0 once the user sets the variable */
    G2C_ROLE_FRAME_NUMBER,       /* from 1 */
    G2C_ROLE_CALENDAR_DATE,      /* as G2C_ROLE_DATE, with the month from 1 */
    G2C_ROLE_POINTER,            /* the mouse's position from 0 to 1; its default until it moves */
    G2C_ROLE_ASPECT,             /* width / height, 1 */
    G2C_ROLE_SURFACE_CORNER,     /* -width / height / 2, -1 / 2 */
    G2C_ROLE_SURFACE_STEP,       /* as G2C_ROLE_VARYING_STEP, but 1 / height in both directions */
    G2C_ROLE_PROGRESS,           /* 0 to 1 in the first second, back in the next, and so on */
} g2c_role;

/* One leaf of a pass's Uniforms struct: a scalar, vector, matrix or sampler, or an array of one.
 * Components are tightly packed, column by column; a bool takes one byte. */
typedef struct g2c_uniform {
    const char *name; /* as OpenGL spells it, such as "lights[1].color" */
    const char *type; /* GLSL's name, such as "mat3" */
    g2c_scalar scalar;
    unsigned rows, columns;
    g2c_shape shape; /* G2C_SHAPE_NONE unless it is a sampler */
    bool layered, shadow;
    size_t count; /* array elements; 1 for no array */
    size_t offset, stride;
    g2c_role role;
    unsigned channel;
    bool used;
    bool varying;      /* an `in` variable */
    const char *block; /* the uniform block that holds it, or NULL */
} g2c_uniform;

typedef enum g2c_input_kind {
    G2C_INPUT_NONE,
    G2C_INPUT_PICTURE,
    G2C_INPUT_CUBEMAP,
    G2C_INPUT_VOLUME,
    G2C_INPUT_VIDEO,
    G2C_INPUT_MUSIC,
    G2C_INPUT_KEYBOARD,
    G2C_INPUT_WEBCAM,
    G2C_INPUT_MICROPHONE,
    G2C_INPUT_MUSIC_STREAM,
    G2C_INPUT_PASS, /* the output of a pass */
} g2c_input_kind;

typedef enum g2c_filter { G2C_FILTER_NEAREST, G2C_FILTER_LINEAR, G2C_FILTER_MIPMAP } g2c_filter;
typedef enum g2c_wrap { G2C_WRAP_REPEAT, G2C_WRAP_CLAMP, G2C_WRAP_MIRROR } g2c_wrap;

/* What the texture of music or a microphone holds. */
typedef enum g2c_sound_rows { G2C_ROWS_BOTH, G2C_ROWS_SPECTRUM, G2C_ROWS_WAVE } g2c_sound_rows;

typedef struct g2c_input {
    g2c_input_kind kind;
    g2c_shape shape;
    const char *path; /* as the shader gives it: untrusted */
    size_t pass;      /* G2C_INPUT_PASS: an index into the passes; it may be the Image pass */
    unsigned output;  /* G2C_INPUT_PASS: which of that pass's outputs */
    g2c_filter filter;
    g2c_wrap wrap;
    bool vflip;
    bool red_only; /* a picture that samples as (r, 0, 0, 1) */
    bool srgb;     /* a picture whose colours are made linear before they are filtered */
    g2c_sound_rows rows;
    const char *name; /* of the Pipeline's input that feeds it; NULL for a pass, or if unused */
} g2c_input;

typedef enum g2c_pass_kind {
    G2C_PASS_SOUND,
    G2C_PASS_BUFFER,
    G2C_PASS_CUBE,
    G2C_PASS_IMAGE,
} g2c_pass_kind;

/* A sound pass is drawn in square blocks: pixel (x, y) is sample y * side + x of the block, with
 * the left and right channels in red and green. */
enum { G2C_SOUND_BLOCK_SIDE = 512 };

typedef struct g2c_output {
    const char *name, *type;
    unsigned location;
} g2c_output;

/* Memory that a kernel of its own fills, with a thread for each entry, and the pass then reads. */
typedef struct g2c_tables {
    const char *kernel; /* NULL if there are none; it takes what the pass's kernel does */
    size_t bytes;
    unsigned entries;
} g2c_tables;

typedef struct g2c_pass {
    g2c_pass_kind kind;
    const char *name;       /* such as "Buffer A" */
    const char *name_space; /* holds Uniforms, shade_pixel() and launch() */
    const char
        *kernel; /* extern "C"; takes (Uniforms, glsl::target), and with tables a GlslTables */
    const g2c_uniform *uniforms;
    size_t uniform_count;
    const void *defaults; /* a Uniforms struct with the initialisers applied, otherwise zero */
    size_t uniforms_size;
    const g2c_input *inputs; /* by channel */
    size_t input_count;
    const g2c_output *outputs;
    size_t output_count;
    const char *width, *height; /* formulas for g2c_pass_size; NULL: the picture's */
    bool eight_bit;             /* other passes and later frames read its output as RGBA8 */
    /* The kernel steps through the rows by the grid's height, and is fastest with a grid this many
 times too short. */
    unsigned rows_per_thread;
    bool uses_derivatives, discards;
    bool may_read_unset;       /* reads a variable that only WebGL's zeroing defines */
    const char *glsl;          /* the author's text inside its host's wrapper, for a GL driver */
    g2c_tables frame_tables;   /* filled before each draw */
    g2c_tables lasting_tables; /* filled once */
    const char *unset_reads;   /* the first few of those, such as "'sum' at line 12"; or NULL */
} g2c_pass;

typedef struct g2c_file {
    const char *name, *text;
} g2c_file;

/* A function, struct or constant of a library with a shared namespace. Files can be included
 * together if their definitions of each signature have one identity. */
typedef struct g2c_definition {
    uint64_t signature, identity;
    bool own; /* it is in the input itself, not in a file that it includes */
} g2c_definition;

typedef struct g2c_result {
    bool ok;
    const char *text; /* CUDA, NUL-terminated; NULL unless ok */
    size_t text_size;
    const g2c_message *messages;
    size_t message_count;
    const char *dialect;
    const char *title, *author, *id; /* each may be NULL */
    bool opaque;                     /* the host shows the picture with alpha 1 */
    size_t shader_count;             /* in the input; see shader_index */
    const g2c_pass *passes;          /* in the order in which they run */
    size_t pass_count;
    const g2c_definition *definitions;
    size_t definition_count;
    const char *const *dependencies; /* the included files */
    size_t dependency_count;
    const g2c_file *files; /* see g2c_options.unpack */
    size_t file_count;
    bool unfused; /* as in the options */
} g2c_result;

/* ---- Calls ---- */

/* Translates GLSL or a ShaderToy JSON export. `path` names the input in messages, gives the
 * namespace and anchors #include. `options` may be NULL. Returns NULL only if memory runs out. */
g2c_result *g2c_translate(const char *path, const char *text, size_t size,
                          const g2c_options *options);
void g2c_free(g2c_result *result);

typedef enum g2c_message_style {
    G2C_STYLE_PLAIN,
    G2C_STYLE_COLOR,
    G2C_STYLE_JSON
} g2c_message_style;

/* These two return text that the caller frees with free(), or NULL if memory runs out. */
char *g2c_format_messages(const g2c_result *result, g2c_message_style style);
char *g2c_reflect_json(const g2c_result *result);

/* NULL, or what is wrong with the dialect, the version or the step that the options name. */
const char *g2c_check_options(const g2c_options *options);

/* Turns the picture's size into the pass's own, which may depend on its Uniforms struct. */
void g2c_pass_size(const g2c_pass *pass, const void *uniforms, unsigned *width, unsigned *height);

/* The text of glsl_compat.cuh. */
const char *g2c_header(void);

#ifdef __cplusplus
}
#endif
#endif
