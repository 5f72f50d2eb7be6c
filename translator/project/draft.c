/* Puts a pass together from the author's text and its host's declarations. */
#include "translator/project/draft.h"

#include "translator/base/buffer.h"
#include "translator/project/dialect.h"
#include "translator/project/driver_text.h"
#include "translator/project/glslify.h"
#include "translator/project/overrides.h"
#include "translator/project/vscode.h"
#include "translator/syntax/parse.h"

#include <string.h>

const Entry main_entry = {"main", "void main()", "    main();\n"};

Draft *draft_new(Context *cx, Project *project, g2c_pass_kind kind, const char *name) {
    Draft *draft = NEW(cx, Draft);
    const Dialect *dialect = project->dialect;
    *draft = (Draft){.cx = cx, .project = project, .language = dialect->language};
    draft->pass.info = (g2c_pass){.kind = kind, .name = name};
    draft->pass.own_sampler = dialect->sampler;
    PUSH(cx, draft->sources, project->source);
    if (dialect->macro.name)
        PUSH(cx, draft->macros, dialect->macro);
    draft_offer_all(draft, dialect->names);
    return draft;
}

static bool take_directive(Context *cx, void *data, HostDirective *directive) {
    Draft *draft = data;
    if (!directive->line.source->may_include)
        return false;
    if (glslify_take_directive(draft, directive))
        return true;
    if (!is_vscode_directive(directive))
        return false;
    PUSH(cx, draft->directives, *directive);
    return true;
}

static Language starting_language(const Draft *draft) {
    const g2c_options *options = draft->cx->options;
    Language language = draft->language;
    if (options->std) {
        language_parse(options->std, &language);
        language.declared = true;
    } else if (options->pedantic && !language.declared) {
        /* What the specifications make of a text without #version. */
        language = (Language){.version = language.es ? language.version : 110,
                              .es = language.es,
                              .compatibility = !language.es,
                              .declared = true};
    }
    return language;
}

void draft_read(Draft *draft) {
    if (draft->text.tokens)
        return;
    PreprocessJob job = {.sources = draft->sources.items,
                         .source_count = draft->sources.count,
                         .language = starting_language(draft),
                         .predefined = draft->macros.items,
                         .predefined_count = draft->macros.count,
                         .hook = take_directive,
                         .hook_data = draft};
    override_macros(draft, &job);
    draft->text = preprocess(draft->cx, &job);
    if (draft->modules)
        glslify_rename(draft);
    override_constants(draft, &job);
    draft->survey = survey_tokens(draft->cx, &draft->text);
}

void draft_append(Draft *draft, const char *text) {
    Source *source = host_source(draft, text);
    PUSH(draft->cx, draft->sources, source);
    draft->text.tokens = NULL;
    draft->directives.count = 0;
    draft->modules = NULL;
    draft_read(draft);
}

void draft_offer(Draft *draft, HostName name) {
    PUSH(draft->cx, draft->pass.host_names, name);
}

void draft_offer_all(Draft *draft, const HostName *table) {
    for (; table && table->name; table++)
        draft_offer(draft, *table);
}

void draft_offer_uniform(Draft *draft, const char *type, HostName name) {
    name.declaration = format_text(draft->cx, "uniform %s %s;", type, name.name);
    draft_offer(draft, name);
}

void draft_offer_pass(Draft *draft, HostName name, g2c_input input) {
    input.kind = G2C_INPUT_PASS;
    name.role = G2C_ROLE_CHANNEL;
    name.channel = pass_add_input(draft->cx, &draft->pass, G2C_CHANNEL_COUNT, input);
    draft_offer(draft, name);
}

Source *host_source(Draft *draft, const char *text) {
    Source *source =
        source_new(draft->cx, draft->project->source->path,
                   draft->sources.items[draft->sources.count - 1]->pass, text, strlen(text));
    if (!source)
        longjmp(draft->cx->abandon, 1);
    source->from_host = true;
    source->may_include = false;
    return source;
}

static Unit *parse_host_text(Draft *draft, const char *text) {
    Source *source = host_source(draft, text);
    PreprocessJob job = {.sources = &source,
                         .source_count = 1,
                         .language = {.version = 300, .es = true},
                         .from_host = true};
    Preprocessed tokens = preprocess(draft->cx, &job);
    return parse(draft->cx, &tokens);
}

static bool is_needed(const Draft *draft, const HostName *host, const char *later_text) {
    if (!host->declaration || survey_has(&draft->survey, host->name, SEEN_DECLARED))
        return false;
    if (strncmp(host->name, "gl_", 3) == 0)
        return strstr(later_text, host->name) != NULL;
    return (host->always && !draft->cx->options->library) ||
           survey_has(&draft->survey, host->name, SEEN_ANYWHERE);
}

/* The declarations that the shader or the entry names, and the private ones that those name. */
static const char *prelude_text(const Draft *draft, const char *entry_text) {
    Context *cx = draft->cx;
    const HostName *names = draft->pass.host_names.items;
    size_t count = draft->pass.host_names.count;
    bool *needed = NEW_ARRAY(cx, bool, count);
    Buffer later = {.cx = cx}, prelude = {.cx = cx};
    buffer_put(&later, entry_text);
    for (size_t i = count; i-- > 0;)
        if ((needed[i] = is_needed(draft, &names[i], buffer_text(&later))))
            buffer_put(&later, names[i].declaration);
    for (size_t i = 0; i < count; i++)
        if (needed[i])
            buffer_printf(&prelude, "%s\n", names[i].declaration);
    return buffer_text(&prelude);
}

static void append_preprocessed(const Draft *draft) {
    Project *project = draft->project;
    const char *text = preprocessed_text(draft->cx, &draft->text);
    if (project->preprocessed || draft->pass.info.kind != G2C_PASS_IMAGE)
        text = format_text(draft->cx, "%s// %s\n%s", project->preprocessed ?: "",
                           draft->pass.info.name, text);
    project->preprocessed = text;
}

void draft_finish(Draft *draft, const Entry *entry) {
    Context *cx = draft->cx;
    /* Passes share text, whose errors need telling only once. */
    if (cx->error_count)
        return;
    draft_read(draft);
    if (cx->error_count)
        return;
    if (cx->options->preprocess_only) {
        append_preprocessed(draft);
        return;
    }
    Pass *pass = &draft->pass;
    pass->unit = parse(cx, &draft->text);
    pass->entry_name = entry->name;
    pass->entry_signature = entry->signature;

    bool library = cx->options->library;
    const char *entry_text =
        library ? ""
                : format_text(cx, "void gl_shade(vec2 gl_coord, inout vec4 gl_color) {\n%s}\n",
                              entry->statements);
    const char *prelude = prelude_text(draft, entry_text);
    if (*prelude)
        pass->prelude = parse_host_text(draft, prelude);
    if (!library) {
        pass->entry = parse_host_text(draft, entry_text);
        pass->info.glsl = entry == &main_entry
                              ? driver_text(draft, prelude, NULL, NULL)
                              : driver_text(draft, prelude, entry->signature, entry_text);
    }
    PUSH(cx, draft->project->passes, *pass);
}
