/* Expands macros, as C does. Each expansion is a frame of tokens that is read before the rest. */
#include "translator/syntax/preprocessor.h"

typedef struct Argument {
    uint32_t begin, end;                   /* in Call.written */
    uint32_t expanded_begin, expanded_end; /* in Call.expanded, once is_expanded */
    bool is_expanded;
} Argument;

/* One use of a macro. */
typedef struct Call {
    Macro *macro;
    Location at;           /* of the name and the arguments */
    const MacroPart *part; /* of the name */
    Argument *arguments;
    TokenList written, expanded;
} Call;

/* ---- Frames ---- */

static TokenList borrow_list(Preprocessor *pp) {
    return pp->spare_lists.count ? pp->spare_lists.items[--pp->spare_lists.count] : (TokenList){0};
}

static void return_list(Preprocessor *pp, TokenList list) {
    list.count = 0;
    if (list.capacity)
        PUSH(pp->cx, pp->spare_lists, list);
}

void count_macro_tokens(Preprocessor *pp, size_t count, Location at) {
    pp->macro_tokens += count;
    if (pp->macro_tokens > LIMIT_MACRO_TOKENS)
        report_fatal(pp->cx, at, "macro-too-large",
                     "macros expand to more than the limit of %d tokens", LIMIT_MACRO_TOKENS);
}

static void push_frame(Preprocessor *pp, Frame frame, Location at) {
    if (pp->frames.count >= LIMIT_MACRO_DEPTH)
        report_fatal(pp->cx, at, "macro-too-deep", "macros nest more deeply than the limit of %d",
                     LIMIT_MACRO_DEPTH);
    if (frame.macro)
        frame.macro->body->expanding = true;
    PUSH(pp->cx, pp->frames, frame);
}

/* Returns the frame's macro. */
static Macro *pop_frame(Preprocessor *pp) {
    Frame *frame = &pp->frames.items[--pp->frames.count];
    if (frame->macro)
        frame->macro->body->expanding = false;
    return_list(pp, frame->owned);
    return frame->macro;
}

void begin_input(Preprocessor *pp, const Token *tokens) {
    const Token *end = tokens;
    while (end->kind != TOKEN_END)
        end++;
    push_frame(pp, (Frame){.next = tokens, .end = end}, tokens->at);
}

void end_input(Preprocessor *pp) {
    while (pop_frame(pp))
        continue;
}

/* Drops the expansions that have been read to their end. NULL where the file comes next. */
static Frame *current_frame(Preprocessor *pp) {
    for (; pp->frames.count; pop_frame(pp)) {
        Frame *frame = &pp->frames.items[pp->frames.count - 1];
        if (frame->next != frame->end || !frame->macro)
            return frame;
    }
    return NULL;
}

void read_unexpanded(Preprocessor *pp, Token *token) {
    Frame *frame = pp->frames.count ? current_frame(pp) : NULL;
    if (frame) {
        /* An argument or a directive has a TOKEN_END at its end. */
        *token = *frame->next;
        frame->next += frame->next != frame->end;
        const Macro *named = macro_of(pp, token->text);
        token->spent |= named && named->body->expanding;
    } else if (pp->has_peeked) {
        *token = pp->peeked;
        pp->has_peeked = false;
    } else {
        read_file_token(pp, token);
    }
}

static bool bracket_follows(Preprocessor *pp) {
    const Frame *frame = current_frame(pp);
    if (frame)
        return is_sign(frame->next, '(');
    if (!pp->has_peeked)
        read_file_token(pp, &pp->peeked);
    pp->has_peeked = true;
    return is_sign(&pp->peeked, '(');
}

/* ---- Arguments ---- */

static void report_argument_count(Preprocessor *pp, const Call *call, uint32_t given) {
    uint32_t wanted = call->macro->parameters.count;
    report_error(pp->cx, call->at, "macro-argument-count",
                 "macro '%s' takes %u argument%s, but is given %u", call->macro->name->text, wanted,
                 wanted == 1 ? "" : "s", given);
    report_note(pp->cx, call->macro->at, "'%s' is defined here", call->macro->name->text);
}

/* Ends argument number `index` with a TOKEN_END in the place of its comma or bracket. */
static void close_argument(Preprocessor *pp, Call *call, uint32_t index, uint32_t begin,
                           Token end) {
    if (index < call->macro->parameters.count)
        call->arguments[index] = (Argument){.begin = begin, .end = call->written.count};
    end.kind = TOKEN_END;
    PUSH(pp->cx, call->written, end);
}

static void extend_to(Location *at, Location end) {
    if (end.source == at->source && end.expansion == at->expansion && end.offset > at->offset)
        at->length = end.offset + end.length - at->offset;
}

/* Returns false after an error. Comments among the arguments move to after the call. */
static bool read_arguments(Preprocessor *pp, Call *call) {
    TriviaQueue comments = {0};
    uint32_t count = 0, begin = 0, depth = 0;
    Token token;
    do {
        read_unexpanded(pp, &token);
        count_macro_tokens(pp, 1, call->at);
        if (token.kind == TOKEN_END) {
            report_error(pp->cx, call->at, "unterminated-macro-call",
                         "the arguments of macro '%s' never end; a ')' is missing",
                         call->macro->name->text);
            return false;
        }
        trivia_append(&comments, token.trivia);
        token.trivia = NULL;
        if (is_sign(&token, '(') && depth++ == 0)
            continue;
        if (is_sign(&token, ')') ? --depth == 0 : depth == 1 && is_sign(&token, ',')) {
            close_argument(pp, call, count++, begin, token);
            begin = call->written.count;
        } else {
            PUSH(pp->cx, call->written, token);
        }
    } while (depth);
    trivia_append(&pp->trivia, comments.first);
    extend_to(&call->at, token.at);

    uint32_t wanted = call->macro->parameters.count;
    bool empty = call->written.count == 1;
    if (count == wanted || (empty && wanted == 0))
        return true;
    report_argument_count(pp, call, empty ? 0 : count);
    return false;
}

static void expand_argument(Preprocessor *pp, Call *call, Argument *argument) {
    const Token *written = call->written.items;
    push_frame(pp, (Frame){.next = written + argument->begin, .end = written + argument->end},
               call->at);
    argument->expanded_begin = call->expanded.count;
    Token token;
    for (read_expanded(pp, &token); token.kind != TOKEN_END; read_expanded(pp, &token))
        PUSH(pp->cx, call->expanded, token);
    argument->expanded_end = call->expanded.count;
    argument->is_expanded = true;
    end_input(pp);
}

/* ---- Substitution ---- */

static void consume(const Token *token) {
    for (const Expansion *each = token->at.expansion; each; each = each->outer)
        each->macro->consumed = true;
}

/* Returns false if the two make no single token. */
static bool paste(Preprocessor *pp, Token *left, const Token *right, Location at) {
    /* Long pasted words take time and memory as if they were many tokens. */
    enum { COST = 32 };
    count_macro_tokens(pp, (size_t)COST + left->text->length + right->text->length, at);
    const char *text = format_text(pp->cx, "%s%s", left->text->text, right->text->text);
    Source source = {.text = text, .size = (uint32_t)strlen(text)};
    Token whole = {0};
    if (strcmp(text, "/*") != 0 && strcmp(text, "/*=") != 0)
        scanner_next(scanner_new(pp->cx, &source), &whole);
    if (whole.kind == TOKEN_END || whole.text->length != source.size) {
        /* Drivers that paste text leave such tokens side by side. */
        if (pp->pedantic)
            report_error(pp->cx, at, "token-pasting", "pasting gives '%s', which is not one token",
                         text);
        return false;
    }
    consume(left);
    consume(right);
    left->kind = whole.kind;
    left->text = whole.text;
    left->spent = false;
    left->at = at;
    return true;
}

typedef struct Piece {
    const Token *tokens;
    uint32_t count;
} Piece;

static bool is_paste_operator(const MacroBody *body, uint32_t index) {
    return body->pastes && index < body->count && token_is(&body->tokens[index], "##");
}

/* Next to ##, an argument stands as it was written. */
static Piece argument_piece(Preprocessor *pp, Call *call, uint32_t index) {
    const MacroBody *body = call->macro->body;
    Argument *argument = &call->arguments[body->parameter_numbers[index] - 1];
    if (is_paste_operator(body, index - 1) || is_paste_operator(body, index + 1))
        return (Piece){call->written.items + argument->begin, argument->end - argument->begin};
    if (!argument->is_expanded)
        expand_argument(pp, call, argument);
    uint32_t count = argument->expanded_end - argument->expanded_begin;
    return (Piece){count ? call->expanded.items + argument->expanded_begin : NULL, count};
}

/* `last` is the part that was made before, which the next token can mostly share. */
static const MacroPart *join(Context *cx, const MacroPart *last, MacroPart part) {
    enum { DEEPEST = 32 };
    part.depth = part.inner ? part.inner->depth + 1 : 0;
    if (part.depth > DEEPEST)
        return part.inner;
    if (last && last->call == part.call && last->argument == part.argument &&
        last->inner == part.inner)
        return last;
    MacroPart *made = NEW(cx, MacroPart);
    *made = part;
    return made;
}

static TokenList substitute(Preprocessor *pp, Call *call) {
    const MacroBody *body = call->macro->body;
    Expansion *expansion = NEW(pp->cx, Expansion);
    *expansion = (Expansion){call->macro, call->macro->name, call->macro->at, call->at.expansion,
                             pp->cx->macro_count++};
    Location at = call->at;
    at.expansion = expansion;

    bool tracked = (call->macro->takes_arguments || body->count > 2) && !body->pastes &&
                   makes_port(pp->cx->options);
    const MacroPart *part = NULL;
    TokenList result = borrow_list(pp);
    uint32_t run_begin = 0; /* of the pieces that ## joins, any of which may be empty */
    for (uint32_t i = 0; i < body->count; i++) {
        if (is_paste_operator(body, i))
            continue;
        Token own = body->tokens[i];
        own.at = at;
        own.part = call->part;
        Piece piece = body->parameter_numbers[i] ? argument_piece(pp, call, i) : (Piece){&own, 1};
        count_macro_tokens(pp, piece.count ? piece.count : 1, call->at);
        if (!is_paste_operator(body, i - 1))
            run_begin = result.count;
        for (uint32_t j = 0; piece.tokens && j < piece.count; j++) {
            Token token = piece.tokens[j];
            if (tracked)
                token.part = part = join(pp->cx, part,
                                         (MacroPart){.call = expansion,
                                                     .argument = body->parameter_numbers[i],
                                                     .inner = token.part});
            if (j == 0) {
                if (result.count > run_begin &&
                    paste(pp, &result.items[result.count - 1], &token, at))
                    continue;
                token.after_space = own.after_space;
                token.starts_line = token.after_blank_line = false;
            }
            PUSH(pp->cx, result, token);
        }
    }
    return result;
}

/* In a macro's body, __LINE__ is the line on which the use ends. */
static void replace_place(Preprocessor *pp, Token *token, MacroOrigin origin) {
    int64_t value = pp->file->number;
    if (origin == MACRO_LINE)
        value = pp->file->line_shift +
                source_line(pp->cx, token->at.source, token->at.offset + token->at.length);
    token->kind = TOKEN_NUMBER;
    token->text = number_token(pp->cx, value).text;
}

/* Returns whether the token was a macro's use, and has made way for what it expands to. */
static bool start_expansion(Preprocessor *pp, Token *name) {
    Macro *macro = macro_of(pp, name->text);
    if (!macro || name->spent || macro->body->exposed || name->text == pp->defined_operator)
        return false;
    if (macro->body->origin == MACRO_LINE || macro->body->origin == MACRO_FILE) {
        replace_place(pp, name, macro->body->origin);
        return false;
    }
    if (macro->takes_arguments && !bracket_follows(pp))
        return false;

    macro->expanded |= !pp->defined_operator;
    macro->consumed |= pp->defined_operator && macro != pp->compared;
    Argument arguments[macro->parameters.count + 1];
    Call call = {macro, name->at, name->part, arguments, borrow_list(pp), borrow_list(pp)};
    if (!macro->takes_arguments || read_arguments(pp, &call)) {
        TokenList tokens = substitute(pp, &call);
        const Token *end = tokens.count ? tokens.items + tokens.count : tokens.items;
        push_frame(pp, (Frame){tokens.items, end, macro, tokens}, call.at);
    }
    return_list(pp, call.expanded);
    return_list(pp, call.written);
    return true;
}

void expand_token(Preprocessor *pp, Token *token) {
    TriviaQueue trivia = {0};
    Token use = *token;
    while (start_expansion(pp, token)) {
        trivia_append(&trivia, token->trivia);
        read_unexpanded(pp, token);
        use.starts_line |= token->starts_line;
        use.after_blank_line |= token->after_blank_line;
        use.after_space |= token->after_space;
    }
    trivia_append(&trivia, token->trivia);
    token->trivia = trivia.first;
    token->starts_line = use.starts_line;
    token->after_blank_line = use.after_blank_line;
    token->after_space = use.after_space;
}
